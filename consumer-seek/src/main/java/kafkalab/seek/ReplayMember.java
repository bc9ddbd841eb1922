package kafkalab.seek;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group member that reads each partition that it is given from the beginning, once, whatever the
 * group has committed. "Once" is kept in this process's memory, so start only one of these. To replay
 * the whole topic, run it alone, or use {@link GroupRewinder}.
 *
 * <p>Guarantee: at least once. If the handler throws, {@link #run} throws too.
 */
public final class ReplayMember implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(ReplayMember.class);

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private final Set<TopicPartition> rewound = new HashSet<>();
    private volatile boolean stopping;

    public ReplayMember(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "replay");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);

        // The guarantee depends on these, so no override changes them.
        // An automatic commit could cover records that are not handled.
        settings.put("enable.auto.commit", "false");
        // If retention overtakes us, go on with the oldest record that is left.
        settings.put("auto.offset.reset", "earliest");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new RewindOnce());
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                records.forEach(handler);
                // A poll that brings no record can still have moved past a transaction marker.
                if (!records.isEmpty() || !records.nextOffsets().isEmpty()) {
                    commit(records.partitions());
                }
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void commit(Set<TopicPartition> justRead) {
        try {
            consumer.commitSync(Duration.ofSeconds(5)); // Our positions: all that was polled is handled.
            rewound.addAll(justRead); // Only now has the group forgotten its old place.
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            log.warn("This batch may be handled again: {}", e.toString());
        }
    }

    private final class RewindOnce implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            // This runs after every rebalance, not only after the first.
            var fresh = partitions.stream()
                    .filter(partition -> !rewound.contains(partition))
                    .toList();
            if (!fresh.isEmpty()) { // An empty list would mean all of our partitions.
                consumer.seekToBeginning(fresh);
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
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
        var example = new ReplayMember(overrides, "orders", ReplayMember::print);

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
