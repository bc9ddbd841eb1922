package kafkalab.commit;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works first, and commits afterwards. If in doubt, copy this one.
 *
 * <p>Guarantee: at least once. No commit ever covers a record that is not handled. A crash repeats
 * what was handled since the last commit, normally part of one batch, so the handler should
 * tolerate repeats. If the handler throws, the records before that one are committed and
 * {@link #run} throws; the record comes again next time. Keys and values may be null.
 */
public final class AtLeastOnceConsumer implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(AtLeastOnceConsumer.class);

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    /** For each partition with work that is done and not yet committed: the next offset to read. */
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    private volatile boolean stopping;

    public AtLeastOnceConsumer(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "at-least-once");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        // The most that a crash repeats. A batch must be done within max.poll.interval.ms, 5 minutes.
        settings.put("max.poll.records", "100");
        settings.putAll(overrides);
        // Nothing is committed unless we say so. The guarantee depends on that, so no override changes it.
        settings.put("enable.auto.commit", "false");

        this.consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new CommitBeforeHandOver());
            while (!stopping) {
                handle(poll());
                commit();
            }
        } finally {
            // Closing revokes our partitions, so the listener commits what is left.
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private ConsumerRecords<String, String> poll() {
        try {
            return consumer.poll(Duration.ofMillis(100));
        } catch (UnknownMemberIdException e) {
            // Under the consumer protocol, Kafka 4.4.0 can throw this when our session has run out.
            return ConsumerRecords.empty(); // The next poll rejoins.
        }
    }

    private void handle(ConsumerRecords<String, String> records) {
        for (var record : records) {
            if (stopping) {
                return;
            }
            handler.accept(record);
            uncommitted.put(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
        }
        // The whole batch is done. This also steps over offsets that hold no record for us.
        uncommitted.putAll(records.nextOffsets());
    }

    private void commit() {
        if (uncommitted.isEmpty()) {
            return;
        }
        try {
            consumer.commitSync(uncommitted, Duration.ofSeconds(2));
            uncommitted.clear();
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            // We try again after the next poll. At worst, another member repeats some records.
            log.warn("Could not commit yet: {}", e.toString());
        }
    }

    private final class CommitBeforeHandOver implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            commit();
            partitions.forEach(uncommitted::remove);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            partitions.forEach(uncommitted::remove); // They may have a new owner already.
        }
    }

    /**
     * Ends {@link #run} after the record in hand. Safe to call from any thread. It is a flag, because
     * a wakeup() that arrives during the work would hit the commit after it.
     */
    public void shutdown() {
        stopping = true;
    }
}
