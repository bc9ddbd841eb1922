package kafkalab.commit;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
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
 * Commits first, and works afterwards.
 *
 * <p>Guarantee: at most once. No record is handled twice. A crash loses the rest of the batch, and
 * so does a handler that throws, which ends {@link #run}. A batch whose commit failed is skipped.
 */
public final class AtMostOnceConsumer implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(AtMostOnceConsumer.class);

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private volatile boolean stopping;

    public AtMostOnceConsumer(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "at-most-once");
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
            consumer.subscribe(List.of(topic));
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                var next = nextOffsets(records);
                if (!next.isEmpty() && commit(next)) {
                    records.forEach(handler);
                }
            }
        } finally {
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

    private boolean commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            consumer.commitSync(offsets, Duration.ofSeconds(5));
            return true;
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            log.warn("Skipping a batch that another member may get: {}", e.toString());
            return false;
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
        var example = new AtMostOnceConsumer(overrides, "orders", AtMostOnceConsumer::print);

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
