package kafkalab.producer.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import kafkalab.client.cli.LabException;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.client.time.Pace;
import kafkalab.course.Lab;
import kafkalab.course.exercise.CheckRun;
import kafkalab.crash.Tally;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends test data to a topic, and counts what the broker acknowledges. Every lesson and test uses it. */
public final class Generator implements AutoCloseable {
    private static final Map<String, String> SETTINGS = Map.of(
            "batch.size", "131072",
            "request.timeout.ms", "10000",
            "delivery.timeout.ms", "30000",
            "max.block.ms", "30000");

    /** Records wait for the flush, so that a small backlog is one batch however busy the machine is. */
    private static final Map<String, String> WHOLE_BATCHES = Map.of("linger.ms", "1000");

    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final Series series;
    private final Map<Integer, Long> acknowledged = new ConcurrentSkipListMap<>();
    private final AtomicLong sent = new AtomicLong();
    private volatile ObjLongConsumer<RecordMetadata> listener = (stored, number) -> {};
    private volatile @Nullable Exception failure;
    private final CountDownLatch stopping = new CountDownLatch(1);

    public Generator(ClientSettings clientSettings, String topic, Feed feed) {
        this.topic = topic;
        // Timeouts must fit one another, so a user who sets one gets Kafka's defaults for the rest.
        boolean ownTimeouts = clientSettings.get("request.timeout.ms").isPresent()
                || clientSettings.get("delivery.timeout.ms").isPresent();
        var settings = (ownTimeouts ? clientSettings : clientSettings.withDefaults(SETTINGS)).properties();
        producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        clientSettings.get("transactional.id").ifPresent(id -> producer.initTransactions());
        int partitions = producer.partitionsFor(topic).size();
        IntStream.range(0, partitions).forEach(partition -> acknowledged.put(partition, 0L));
        series = new Series(feed, topic, partitions);
    }

    /** A generator of orders that lasts as long as the step. */
    public static Generator orders(Lab lab, String topic) {
        return lab.closeLater(new Generator(lab.clientSettings(), topic, Feed.ORDERS));
    }

    /** A generator of fresh random orders, which the check expects to be handled. */
    public static Generator orders(CheckRun check, String topic) {
        var feed = new Feed(Feed.Format.ORDERS, Feed.Keys.SPREAD, 1000, check.between(1, 1_000_000), 0, 0);
        return check.lab()
                .closeLater(new Generator(check.lab().clientSettings().withDefaults(WHOLE_BATCHES), topic, feed))
                .countingIn(check.tally());
    }

    /** Puts {@code count} records into the topic, and returns a tally that expects them. */
    public static Tally fill(ClientSettings clientSettings, String topic, Feed feed, long count) {
        var tally = new Tally();
        try (var generator = new Generator(clientSettings.withDefaults(WHOLE_BATCHES), topic, feed)) {
            generator.countingIn(tally).send(count);
        }
        return tally;
    }

    /** Tells the listener of each acknowledgement, with the record's number, counted from 1. */
    public Generator onAcknowledged(ObjLongConsumer<RecordMetadata> newListener) {
        listener = newListener;
        return this;
    }

    /** Enters each acknowledgement in the tally. */
    public Generator countingIn(Tally tally) {
        return onAcknowledged((stored, number) -> tally.acknowledged(stored.partition(), stored.offset()));
    }

    /** Sends the next records in one transaction, which it commits or aborts. It needs a {@code transactional.id}. */
    public void sendInTransaction(long count, boolean commit) {
        producer.beginTransaction();
        send(count);
        if (commit) {
            producer.commitTransaction();
        } else {
            producer.abortTransaction();
        }
    }

    /** Sends the next records of the feed, and returns once all are acknowledged. */
    public void send(long count) {
        send(count, 0, index -> System.currentTimeMillis());
    }

    /** Like {@link #send(long)}, for records that say they are {@code age} old. */
    public void sendAged(long count, Duration age) {
        send(count, 0, index -> System.currentTimeMillis() - age.toMillis());
    }

    /** Sends {@code rate} records a second until {@link #shutdown}. */
    public void sendSteadily(double rate) {
        send(Long.MAX_VALUE, rate, index -> System.currentTimeMillis());
    }

    /** Sends one record that is not from the feed. */
    public void send(@Nullable String key, @Nullable String value) {
        queue(new ProducerRecord<>(
                topic, key == null ? null : key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8)));
        finish();
    }

    /** The general case. A rate of 0 is as fast as possible. */
    public void send(long count, double rate, LongUnaryOperator timestampOfIndex) {
        var pace = new Pace(rate, Duration.ofSeconds(1));
        for (long index = 0; index < count && failure == null; index++) {
            if (rate > 0) {
                Await.signal(stopping, pace.untilNextTurn());
            }
            if (stopping.getCount() == 0) {
                break;
            }
            queue(series.next(timestampOfIndex.applyAsLong(index)));
        }
        finish();
    }

    private void queue(ProducerRecord<byte[], byte[]> record) {
        long number = sent.incrementAndGet();
        var unused = producer.send(record, (stored, error) -> {
            if (error == null) {
                acknowledged.merge(stored.partition(), 1L, Long::sum);
                listener.accept(stored, number);
            } else if (failure == null) {
                failure = error;
            }
        });
    }

    private void finish() {
        producer.flush();
        if (failure != null) {
            throw new LabException(
                    "Only " + acknowledgedTotal() + " of " + sent + " records were acknowledged: "
                            + failure.getMessage(),
                    "Check that the broker is running and that the topic takes such records.");
        }
    }

    public SortedMap<Integer, Long> acknowledgedByPartition() {
        return new TreeMap<>(acknowledged);
    }

    public long acknowledgedTotal() {
        return acknowledged.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Ends the sending that is under way. Safe to call from any thread. */
    public void shutdown() {
        stopping.countDown();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
    }
}
