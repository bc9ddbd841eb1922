package kafkalab.seek;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Reads the last N offsets of one partition, and then follows it. With 0 it skips to the end. Those
 * offsets can hold fewer than N records: compaction and transactions leave gaps.
 *
 * <p>It remembers nothing, and disturbs no group. If the handler throws, {@link #run} throws too.
 */
public final class TailReader implements Runnable {
    private final KafkaConsumer<String, String> consumer;
    private final TopicPartition partition;
    private final long last;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public TailReader(
            Properties overrides,
            String topic,
            int partition,
            long last,
            Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.partition = new TopicPartition(topic, partition);
        this.last = last;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);

        // The guarantee depends on these, so no override changes them.
        // With no group, nothing is shared and nothing is committed.
        settings.remove("group.id");
        settings.put("enable.auto.commit", "false");
        // If retention overtakes us, go on with the oldest record that is left.
        settings.put("auto.offset.reset", "earliest");
        return settings;
    }

    @Override
    public void run() {
        try {
            var partitions = List.of(partition);
            consumer.assign(partitions);
            long first = requireNonNull(consumer.beginningOffsets(partitions).get(partition));
            long end = requireNonNull(consumer.endOffsets(partitions).get(partition));
            consumer.seek(partition, Math.max(first, end - last));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        } catch (WakeupException e) {
            // shutdown() was called.
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    /** Ends {@link #run}. Safe to call from any thread. */
    public void shutdown() {
        consumer.wakeup();
    }

    /** Prints the last 10 of partition 0 of "orders". The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example = new TailReader(overrides, "orders", 0, 10, TailReader::print);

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
