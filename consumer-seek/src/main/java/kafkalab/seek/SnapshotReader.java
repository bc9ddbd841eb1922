package kafkalab.seek;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a whole topic up to its end as it was at the start, and then returns. A transaction that is
 * open at the start marks the end of its partition.
 *
 * <p>In a compacted topic that would miss keys, so there it reads each partition until it has caught
 * up with the writers, which it must outpace. The last record of each key then gives the partition
 * as it was at that moment, provided that the read took less than delete.retention.ms, by default a day.
 *
 * <p>It remembers nothing, and disturbs no group. If the handler throws, {@link #run} throws too.
 */
public final class SnapshotReader implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(SnapshotReader.class);

    private final Properties settings = new Properties();
    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public SnapshotReader(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);

        // The guarantee depends on these, so no override changes them.
        // With no group, nothing is shared and nothing is committed.
        settings.remove("group.id");
        settings.put("enable.auto.commit", "false");
        // If retention overtakes us, go on with the oldest record that is left.
        settings.put("auto.offset.reset", "earliest");
        // Leave out the records of aborted transactions.
        settings.put("isolation.level", "read_committed");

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
            read(consumer.endOffsets(partitions), isCompacted());
        } catch (WakeupException e) {
            // shutdown() was called.
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void read(Map<TopicPartition, Long> ends, boolean compacted) {
        var unfinished = new HashSet<>(ends.keySet());
        while (!unfinished.isEmpty()) {
            var records = consumer.poll(Duration.ofMillis(100));
            ends.forEach((partition, end) -> {
                // A poll can bring records that were sent after we started.
                records.records(partition).stream()
                        .filter(record -> compacted || record.offset() < end)
                        .forEach(handler);
                // Ask for the position: the last offset before the end may hold no record for us.
                boolean finished = consumer.position(partition) >= end && (!compacted || hasCaughtUp(partition));
                if (finished && unfinished.remove(partition)) {
                    consumer.pause(List.of(partition));
                }
            });
        }
    }

    /**
     * Compaction can remove a record before we reach it, because a newer one for its key was sent
     * after we started. That one lies before the end which the broker named in its latest answer.
     */
    private boolean hasCaughtUp(TopicPartition partition) {
        var lag = consumer.currentLag(partition);
        return lag.isPresent() && lag.getAsLong() <= 0;
    }

    private boolean isCompacted() {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try (var admin = Admin.create(settings)) {
            var config = requireNonNull(
                    admin.describeConfigs(List.of(resource)).all().get().get(resource));
            return config.get("cleanup.policy").value().contains("compact");
        } catch (ExecutionException e) {
            // A login may be allowed to read a topic and not its settings. Reading on misses nothing.
            log.warn("Cannot tell whether {} is compacted, so reading it as if it were: {}", topic, e.getMessage());
            return true;
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Ends {@link #run}. Safe to call from any thread. */
    public void shutdown() {
        consumer.wakeup();
    }
}
