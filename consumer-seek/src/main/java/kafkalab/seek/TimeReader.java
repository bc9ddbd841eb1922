package kafkalab.seek;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Reads every partition of a topic from its first record at or after a given time, and then follows
 * the topic. Producers set the timestamps, so an older record can still come after that one.
 *
 * <p>It remembers nothing, and disturbs no group. If the handler throws, {@link #run} throws too.
 */
public final class TimeReader implements Runnable {
    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Instant from;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public TimeReader(
            Properties overrides, String topic, Instant from, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.from = from;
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
            var partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            if (partitions.isEmpty()) {
                throw new UnknownTopicOrPartitionException("There is no topic " + topic);
            }
            consumer.assign(partitions);

            // The ends first, so that a record which arrives between the two questions is not skipped.
            var ends = consumer.endOffsets(partitions);
            var found = consumer.offsetsForTimes(
                    partitions.stream().collect(toMap(each -> each, each -> from.toEpochMilli())));
            ends.forEach((partition, end) -> {
                var first = found.get(partition); // Null if the partition has nothing that late.
                if (first == null) {
                    consumer.seek(partition, end);
                } else {
                    // The leader epoch lets the consumer notice if a new leader has cut the log short.
                    consumer.seek(partition, new OffsetAndMetadata(first.offset(), first.leaderEpoch(), ""));
                }
            });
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

    /** Prints "orders" from ten minutes ago. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example =
                new TimeReader(overrides, "orders", Instant.now().minus(Duration.ofMinutes(10)), TimeReader::print);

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
