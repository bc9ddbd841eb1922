package kafkalab.commit;

import java.time.Duration;
import java.time.Instant;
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
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits every ten seconds, and whenever it has to give up a partition.
 *
 * <p>Guarantee: at least once. An orderly rebalance repeats nothing; a crash or an eviction repeats
 * ten seconds of work and a batch, at most. If the handler throws, the records before that one are
 * committed and {@link #run} throws.
 */
public final class PeriodicCommitConsumer implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(PeriodicCommitConsumer.class);
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
    private volatile boolean stopping;

    public PeriodicCommitConsumer(
            Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "periodic-commit");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);
        // Nothing is committed unless we say so. The guarantee depends on that, so no override changes it.
        settings.put("enable.auto.commit", "false");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new Listener());
            var due = Instant.now().plus(INTERVAL);
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                if (uncommitted.isEmpty()) {
                    due = Instant.now().plus(INTERVAL); // The clock starts with the first uncommitted work.
                }
                for (var record : records) {
                    handler.accept(record);
                    uncommitted.put(
                            new TopicPartition(record.topic(), record.partition()),
                            new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
                }
                uncommitted.putAll(records.nextOffsets()); // This steps over offsets that hold no record for us.
                if (Instant.now().isAfter(due)) {
                    commit();
                }
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void commit() {
        try {
            consumer.commitSync(uncommitted, Duration.ofSeconds(2));
            uncommitted.clear();
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            log.warn("Could not commit yet: {}", e.toString());
        }
    }

    private final class Listener implements ConsumerRebalanceListener {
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

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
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
        var example = new PeriodicCommitConsumer(overrides, "orders", PeriodicCommitConsumer::print);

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
