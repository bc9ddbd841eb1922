package solutions;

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
        settings.put("client.id", "billing-" + UUID.randomUUID());
        settings.put("auto.offset.reset", "earliest");
        var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        try {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        } finally {
            // If the handler threw, close() alone would commit the rest of the batch, unhandled.
            consumer.unsubscribe();
            consumer.close();
        }
    }
}
