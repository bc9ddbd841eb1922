import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * The handler needs 25 ms for each record, and in this check max.poll.interval.ms is only 600.
 * With a backlog, the consumer dies of a CommitFailedException, and after a restart it dies again.
 * Make it handle each record once, and commit.
 */
public class Evicted {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        // TODO
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
                consumer.commitSync();
            }
        }
    }
}
