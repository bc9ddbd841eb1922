package kafkalab.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sets aside a record that is bad, so that the ones behind it can be handled, and waits out every
 * other failure. Copy {@link DeadLetters} with it.
 *
 * <p>Guarantee: each record is handled or in the dead-letter topic, at least once, before it is
 * committed. Only {@link BadRecord} makes a dead letter. Any other exception from the handler is
 * taken for an outage: the partition is paused and the record is tried again, for as long as it
 * takes. If a dead letter is refused, {@link #run} throws.
 */
public final class DeadLetterConsumer implements Runnable {
    /** What a handler throws when the fault is in the record, and no retry can help. */
    public static final class BadRecord extends RuntimeException {
        public BadRecord(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** A partition's last wait, and when that ends. */
    private record Backoff(long millis, Instant until) {}

    private static final Logger log = LoggerFactory.getLogger(DeadLetterConsumer.class);
    private static final long FIRST_WAIT_MS = 100;
    private static final long LONGEST_WAIT_MS = 5000;

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final DeadLetters deadLetters;
    private final Consumer<ConsumerRecord<byte[], byte[]>> handler;
    private final Map<TopicPartition, Backoff> backoffs = new HashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
    private volatile boolean stopping;

    /** The handler gets bytes and decodes them itself, so that poll() never fails on a record. */
    public DeadLetterConsumer(
            Properties consumerOverrides,
            Properties producerOverrides,
            String topic,
            String deadLetterTopic,
            Consumer<ConsumerRecord<byte[], byte[]>> handler) {
        this.consumer = new KafkaConsumer<>(
                consumerSettings(consumerOverrides), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.producer = new KafkaProducer<>(
                producerSettings(producerOverrides), new ByteArraySerializer(), new ByteArraySerializer());
        this.topic = topic;
        this.deadLetters = new DeadLetters(producer, deadLetterTopic);
        this.handler = handler;
    }

    static Properties consumerSettings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "dead-letters");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        // A batch must be done within max.poll.interval.ms, 5 minutes.
        settings.put("max.poll.records", "50");
        settings.putAll(overrides);
        // The guarantee depends on this, so no override changes it.
        settings.put("enable.auto.commit", "false");
        return settings;
    }

    static Properties producerSettings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // A record that came compressed may fit the topic only if it is compressed again.
        settings.put("compression.type", "gzip");
        // The producer applies this limit before it compresses.
        settings.put("max.request.size", "16777216");
        settings.putAll(overrides);
        // The guarantee depends on this: a record is stored once every in-sync replica has it.
        settings.put("acks", "all");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new CommitBeforeHandOver());
            while (!stopping) {
                resumeWhatIsDue();
                // We poll even when every partition is paused. That is what keeps us in the group.
                handle(consumer.poll(Duration.ofMillis(100)));
                commit();
            }
        } catch (ExecutionException e) {
            throw new KafkaException("A dead letter was refused", e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            try {
                producer.close(Duration.ofSeconds(2));
            } finally {
                consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
            }
        }
    }

    /** After a failure it puts the rest back, since that would only fail too. */
    private void handle(ConsumerRecords<byte[], byte[]> records) throws ExecutionException, InterruptedException {
        boolean failed = false;
        for (var partition : records.partitions()) {
            for (var record : records.records(partition)) {
                failed = failed || !handleOrSetAside(partition, record);
                if (failed) {
                    consumer.seek(partition, new OffsetAndMetadata(record.offset(), record.leaderEpoch(), ""));
                    break;
                }
                backoffs.remove(partition);
                uncommitted.put(partition, new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
            }
        }
        if (!failed) {
            uncommitted.putAll(records.nextOffsets()); // This steps over offsets that hold no record for us.
        }
    }

    private boolean handleOrSetAside(TopicPartition partition, ConsumerRecord<byte[], byte[]> record)
            throws ExecutionException, InterruptedException {
        try {
            handler.accept(record);
            return true;
        } catch (BadRecord e) {
            deadLetters.send(record, e); // It returns once the broker has the letter.
            log.warn("Set aside offset {} of {}: {}", record.offset(), partition, e.getMessage());
            return true;
        } catch (RuntimeException e) {
            long millis = pause(partition);
            log.warn("Trying offset {} of {} again in {} ms: {}", record.offset(), partition, millis, e.toString());
            return false;
        }
    }

    /** Each wait is twice as long as the one before, so that a database which is starting gets some peace. */
    private long pause(TopicPartition partition) {
        var last = backoffs.get(partition);
        long millis = last == null ? FIRST_WAIT_MS : Math.min(2 * last.millis(), LONGEST_WAIT_MS);
        backoffs.put(partition, new Backoff(millis, Instant.now().plusMillis(millis)));
        consumer.pause(List.of(partition));
        return millis;
    }

    private void resumeWhatIsDue() {
        for (var partition : consumer.paused()) {
            var backoff = backoffs.get(partition);
            if (backoff == null || backoff.until().isBefore(Instant.now())) {
                consumer.resume(List.of(partition));
            }
        }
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
            partitions.forEach(uncommitted::remove);
        }
    }

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }

    /**
     * Prints "orders", and sets values that are not UTF-8 aside in "orders-dead".
     * The broker's address is an optional argument.
     */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + consumerSettings(overrides).get("bootstrap.servers"));
        var example = new DeadLetterConsumer(overrides, overrides, "orders", "orders-dead", DeadLetterConsumer::print);

        // On Ctrl-C the JVM halts as soon as its hooks have returned, so this one waits for run() to end.
        var ended = new CompletableFuture<Void>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            example.shutdown();
            ended.completeOnTimeout(null, 10, TimeUnit.SECONDS).join(); // A producer can block for minutes.
        }));
        try {
            example.run();
        } finally {
            ended.complete(null);
        }
    }

    private static void print(ConsumerRecord<byte[], byte[]> record) {
        try {
            var value = record.value() == null ? null : UTF_8.newDecoder().decode(ByteBuffer.wrap(record.value()));
            System.out.println("partition " + record.partition() + ", offset " + record.offset() + ": " + value);
        } catch (CharacterCodingException e) {
            throw new BadRecord(e);
        }
    }
}
