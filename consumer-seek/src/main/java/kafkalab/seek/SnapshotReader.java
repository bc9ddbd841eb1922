package kafkalab.seek;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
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
 * <p>Compaction can remove a record before we reach it, because its key was written again after we
 * started. So in a compacted topic, a gap in the offsets moves the end on. The last record of each key
 * then gives the partition as it was at one moment, if the read took less than delete.retention.ms.
 *
 * <p>It remembers nothing, and disturbs no group. If the handler throws, {@link #run} throws too.
 */
public final class SnapshotReader implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(SnapshotReader.class);

    private final Properties settings;
    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public SnapshotReader(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.settings = settings(overrides);
        this.consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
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
        // Leave out the records of aborted transactions.
        settings.put("isolation.level", "read_committed");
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
            consumer.seekToBeginning(partitions);
            read(consumer.endOffsets(partitions), isCompacted());
        } catch (WakeupException e) {
            // shutdown() was called.
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void read(Map<TopicPartition, Long> endsAtTheStart, boolean compacted) {
        var ends = new HashMap<>(endsAtTheStart);
        while (!ends.isEmpty()) {
            var positions = ends.keySet().stream().collect(toMap(each -> each, consumer::position));
            var records = consumer.poll(Duration.ofMillis(100));
            positions.forEach((partition, before) -> {
                var batch = records.records(partition);
                long position = consumer.position(partition);
                if (compacted && position - before > batch.size()) {
                    // A gap. Whatever replaced its records lies before the end that came with this fetch.
                    consumer.currentLag(partition).ifPresent(lag -> ends.merge(partition, position + lag, Math::max));
                }
                long end = requireNonNull(ends.get(partition));
                // A poll can bring records from beyond the end.
                batch.stream().filter(record -> record.offset() < end).forEach(handler);
                // Go by the position: the last offset before the end may hold no record for us.
                if (position >= end) {
                    ends.remove(partition);
                    consumer.pause(List.of(partition));
                }
            });
        }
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

    /** Prints the topic "orders", and ends. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example = new SnapshotReader(overrides, "orders", SnapshotReader::print);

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
