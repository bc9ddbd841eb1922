import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * This service runs once on each of several hosts. When one is killed and restarted, the whole
 * group stands still until the dead member's session has timed out. Make the new process take its
 * predecessor's place at once.
 */
public class QuietRestart {
    public void run(
            Properties settings, String topic, String hostName, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        // TODO
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        }
    }
}
