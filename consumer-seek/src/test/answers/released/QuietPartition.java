import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Handle every record from the given time on, and no older one. This works by day, and throws a
 * NullPointerException at night, when some partitions get no orders.
 */
public class QuietPartition {
    public void run(Properties settings, String topic, Instant from, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            var times = new HashMap<TopicPartition, Long>();
            for (var info : consumer.partitionsFor(topic)) {
                times.put(new TopicPartition(topic, info.partition()), from.toEpochMilli());
            }
            consumer.assign(times.keySet());
            // TODO
            consumer.offsetsForTimes(times).forEach((partition, found) -> consumer.seek(partition, found.offset()));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        }
    }
}
