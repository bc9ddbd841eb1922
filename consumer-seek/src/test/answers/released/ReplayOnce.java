import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * This service rebuilds a cache, so at start-up it reads its partitions from the beginning,
 * whatever its group has committed. But it also starts over whenever another member comes or goes.
 * Make it replay each partition once.
 */
public class ReplayOnce {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic), new ConsumerRebalanceListener() {
                @Override
                public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                    // TODO
                    consumer.seekToBeginning(partitions);
                }

                @Override
                public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
            });
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
                consumer.commitSync();
            }
        }
    }
}
