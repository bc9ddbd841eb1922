package kafkalab.seek;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Reads a whole topic up to its end as it was at the start, and then returns. A transaction that is
 * open at the start marks the end of its partition.
 *
 * <p>It remembers nothing, and disturbs no group. If the handler throws, {@link #run} throws too.
 */
public final class SnapshotReader implements Runnable {
    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public SnapshotReader(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // There is no group.id: nothing is shared and nothing is committed.
        settings.put("enable.auto.commit", "false");
        settings.put("allow.auto.create.topics", "false");
        // If retention overtakes us, go on with the oldest record that is left.
        settings.put("auto.offset.reset", "earliest");
        // Leave out the records of aborted transactions.
        settings.put("isolation.level", "read_committed");
        settings.putAll(overrides);

        this.consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    @Override
    public void run() {
        try {
            var partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            if (partitions.isEmpty()) {
                throw new UnknownTopicOrPartitionException("There is no topic " + topic);
            }
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            readUpTo(consumer.endOffsets(partitions));
        } catch (WakeupException e) {
            // shutdown() was called.
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void readUpTo(Map<TopicPartition, Long> ends) {
        var unfinished = new HashSet<>(ends.keySet());
        while (!unfinished.isEmpty()) {
            var records = consumer.poll(Duration.ofMillis(100));
            ends.forEach((partition, end) -> {
                // A poll can bring records that were sent after we started.
                records.records(partition).stream()
                        .filter(record -> record.offset() < end)
                        .forEach(handler);
                // Ask for the position: the last offset before the end may hold no record for us.
                if (consumer.position(partition) >= end && unfinished.remove(partition)) {
                    consumer.pause(List.of(partition));
                }
            });
        }
    }

    /** Ends {@link #run}. Safe to call from any thread. */
    public void shutdown() {
        consumer.wakeup();
    }
}
