package solutions;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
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
    private final Set<TopicPartition> rewound = new HashSet<>();

    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic), new ConsumerRebalanceListener() {
                @Override
                public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                    for (var partition : partitions) {
                        if (!rewound.contains(partition)) {
                            consumer.seekToBeginning(List.of(partition));
                        }
                    }
                }

                @Override
                public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
            });
            while (true) {
                var records = consumer.poll(Duration.ofSeconds(1));
                records.forEach(handler);
                consumer.commitSync();
                rewound.addAll(records.partitions()); // Only now has the group forgotten its old place.
            }
        }
    }
}
