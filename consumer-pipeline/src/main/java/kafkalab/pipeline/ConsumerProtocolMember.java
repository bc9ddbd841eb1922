package kafkalab.pipeline;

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
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lesson 3's AtLeastOnceConsumer for the consumer protocol (KIP-848), with what the client in Kafka
 * 4.4.0 needs there: it polls again after its session has run out, and it always has a listener.
 *
 * <p>Guarantee: at least once. If the handler throws, the records before that one are committed and
 * {@link #run} throws. Rarely, a change of leader makes poll() throw IllegalStateException, and so
 * {@code run} too. Start a new instance then: the old one may have moved past records unseen.
 */
public final class ConsumerProtocolMember implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerProtocolMember.class);

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    /** For each partition with work that is done and not yet committed: the next offset to read. */
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    private volatile boolean stopping;

    public ConsumerProtocolMember(
            Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "consumer-protocol");
        settings.put("auto.offset.reset", "earliest");
        settings.put("isolation.level", "read_committed");
        settings.put("allow.auto.create.topics", "false");
        settings.put("max.poll.records", "100");
        // The broker now sets the session timeout and the heartbeat. The client refuses those two settings.
        settings.put("group.protocol", "consumer");
        settings.putAll(overrides);
        // Under this protocol, auto commit can cover a batch that is not handled, so no override turns it on.
        settings.put("enable.auto.commit", "false");
        return settings;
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
            // Closing revokes our partitions, so the listener commits what is left. Then we leave the group.
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private ConsumerRecords<String, String> poll() {
        try {
            return consumer.poll(Duration.ofMillis(100));
        } catch (UnknownMemberIdException e) {
            log.warn("Our session has run out. The next poll rejoins the group.");
            return ConsumerRecords.empty();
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
            log.warn("Could not commit yet: {}", e.toString());
        }
    }

    /** Keep a listener, even an empty one. Without it, an evicted member's partitions go in mid-batch. */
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

    /** Ends {@link #run} after the record in hand. Safe to call from any thread. */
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
        var example = new ConsumerProtocolMember(overrides, "orders", ConsumerProtocolMember::print);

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
