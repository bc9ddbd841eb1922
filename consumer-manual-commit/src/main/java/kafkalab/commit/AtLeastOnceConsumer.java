package kafkalab.commit;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works first, and commits afterwards. If in doubt, copy this one.
 *
 * <p>Guarantee: at least once. No commit ever covers a record that is not handled. A crash repeats
 * what was handled since the last commit, normally part of one batch, so the handler should
 * tolerate repeats. It must finish its work before it returns, and expect null keys and values.
 *
 * <p>If the handler throws, the records before that one are committed and {@link #run} throws. That
 * record comes again at the next start.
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
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        // In production, list several brokers, so that it can start while one is down.
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // Copies with the same name share the partitions, and go on from each other's commits.
        settings.put("group.id", "at-least-once");
        // Where a partition without a commit starts. The default, latest, skips what is already there.
        settings.put("auto.offset.reset", "earliest");
        // Leave out records whose producer aborted its transaction. The default hands them to us.
        settings.put("isolation.level", "read_committed");
        // Without this, a mistyped name can create a new, empty topic.
        settings.put("allow.auto.create.topics", "false");
        // The largest batch. It must be done within max.poll.interval.ms, 5 minutes, or we are evicted.
        settings.put("max.poll.records", "100");
        settings.putAll(overrides);
        // Nothing is committed unless we say so. The guarantee depends on that, so no override changes it.
        settings.put("enable.auto.commit", "false");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new CommitBeforeHandOver());
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                handle(records);
                commit();
            }
        } finally {
            // Closing revokes our partitions, so the listener commits what is left. Then we leave the group.
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void handle(ConsumerRecords<String, String> records) {
        for (var record : records) {
            if (stopping) {
                return; // The rest is not committed, so the next owner gets it.
            }
            handler.accept(record);
            uncommitted.put(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
        }
        // The whole batch is done. This steps over offsets that hold no record, such as a transaction's marker.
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
            // We were evicted, the group is changing, or the broker is away. None of these loses a record.
            // We try again after the next poll, if the partitions are still ours.
            log.warn("Could not commit yet: {}", e.toString());
        }
    }

    /** The consumer calls these on our own thread, from inside poll() and close(), when partitions move. */
    private final class CommitBeforeHandOver implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            commit(); // They are still ours until this method returns.
            partitions.forEach(uncommitted::remove);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            partitions.forEach(uncommitted::remove); // Too late to commit: they may have a new owner.
        }
    }

    /**
     * Ends {@link #run} after the record in hand. Safe to call from any thread. It sets a flag, because
     * a wakeup() that arrives during the work would make the commit after it throw.
     */
    public void shutdown() {
        stopping = true;
    }

    /** Prints the topic "orders" until Ctrl-C. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example = new AtLeastOnceConsumer(overrides, "orders", AtLeastOnceConsumer::print);

        // On Ctrl-C the JVM halts as soon as its hooks have returned, so this one waits for run() to end.
        var ended = new CompletableFuture<Void>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            example.shutdown();
            ended.completeOnTimeout(null, 30, TimeUnit.SECONDS).join(); // Not for ever: the handler may hang.
        }));
        try {
            example.run();
        } finally {
            ended.complete(null);
        }
    }

    private static void print(ConsumerRecord<String, String> record) {
        System.out.println("partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
    }
}
