import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Handle all that the topic's one partition holds at the start, nothing that is sent later, and
 * then return. This worked until the producer began to use transactions.
 */
public class FindTheEnd {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("enable.auto.commit", "false");
        settings.put("isolation.level", "read_committed");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            var partition = new TopicPartition(topic, 0);
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            // TODO
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    handler.accept(record);
                    if (record.offset() == end - 1) {
                        return;
                    }
                }
            }
        }
    }
}
