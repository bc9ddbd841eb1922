import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * This service was deployed with a new group, and never saw the orders that were already in the
 * topic. Make a new group read them all. A group that has committed must still go on where it
 * stopped.
 */
public class SilentGroup {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        // TODO
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        }
    }
}
