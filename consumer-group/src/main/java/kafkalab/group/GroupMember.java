package kafkalab.group;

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

/**
 * A member of a consumer group that tells what happens to it. Start several with the same group.id,
 * and they share the topic's partitions.
 *
 * <p>Guarantee: at least once. A batch is committed after all of it is handled. If the handler
 * throws, {@link #run} throws too, and whoever gets the partition next handles that batch again.
 */
public final class GroupMember implements Runnable {
    public enum Kind {
        ASSIGNED,
        REVOKED,
        LOST,
        COMMIT_FAILED
    }

    public record Change(Kind kind, List<Integer> partitions) {
        @Override
        public String toString() {
            var what = switch (kind) {
                case ASSIGNED -> "gained";
                case REVOKED -> "gave up";
                case LOST -> "lost";
                case COMMIT_FAILED -> "failed to commit";
            };
            var numbers = partitions.stream().map(String::valueOf).toList();
            return what + (numbers.size() == 1 ? " partition " : " partitions ") + String.join(", ", numbers);
        }
    }

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private final Consumer<Change> onChange;
    private volatile boolean stopping;

    /** Prints each change. */
    public GroupMember(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this(overrides, topic, handler, change -> System.out.println("* " + change));
    }

    public GroupMember(
            Properties overrides,
            String topic,
            Consumer<ConsumerRecord<String, String>> handler,
            Consumer<Change> onChange) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
        this.onChange = onChange;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // Consumers with the same name here share the work. Another name gets its own copy of it.
        settings.put("group.id", "billing");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        // A batch must be done within max.poll.interval.ms, 5 minutes by default. Keep it small.
        settings.put("max.poll.records", "50");
        settings.putAll(overrides);
        // The guarantee depends on this, so no override changes it.
        // We commit after each batch, so that the next owner of a partition knows where to go on.
        settings.put("enable.auto.commit", "false");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new Listener());
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                records.forEach(handler);
                var next = nextOffsets(records);
                if (!next.isEmpty()) {
                    commit(next);
                }
            }
        } finally {
            // Tells the group that we are leaving, so that it need not wait for a timeout.
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    /** An interceptor can leave nextOffsets() empty, so the records themselves count too. */
    private static Map<TopicPartition, OffsetAndMetadata> nextOffsets(ConsumerRecords<String, String> records) {
        var next = new HashMap<TopicPartition, OffsetAndMetadata>();
        for (var record : records) {
            next.put(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
        }
        next.putAll(records.nextOffsets());
        return next;
    }

    private void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            consumer.commitSync(offsets, Duration.ofSeconds(5));
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            // Nothing is lost, but the batch may be handled again. The next poll rejoins if need be.
            tell(Kind.COMMIT_FAILED, offsets.keySet());
        }
    }

    /** The consumer calls these from inside poll() and close(), on our own thread. */
    private final class Listener implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> gained) {
            tell(Kind.ASSIGNED, gained);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> stillOursForNow) {
            tell(Kind.REVOKED, stillOursForNow);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> alreadyTakenAway) {
            tell(Kind.LOST, alreadyTakenAway);
        }
    }

    private void tell(Kind kind, Collection<TopicPartition> partitions) {
        if (!partitions.isEmpty()) {
            onChange.accept(new Change(
                    kind,
                    partitions.stream().map(TopicPartition::partition).sorted().toList()));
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
        var example = new GroupMember(overrides, "orders", GroupMember::print);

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
