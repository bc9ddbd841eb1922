import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * A second copy of this service was started to halve the load. Now every customer is billed twice.
 * Make the copies share the records.
 */
public class ShareTheWork {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        // TODO: every copy needs a name of its own, doesn't it?
        settings.put("group.id", settings.get("group.id") + "-" + UUID.randomUUID());
        settings.put("auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        }
    }
}
