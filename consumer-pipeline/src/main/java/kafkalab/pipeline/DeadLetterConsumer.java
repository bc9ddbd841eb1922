package kafkalab.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sets aside a record that cannot be handled, so that the ones behind it can be.
 *
 * <p>Guarantee: each record is handled or in the dead-letter topic, at least once, before it is
 * committed. If the handler throws {@link BadRecord}, the record is set aside at once. Any other
 * exception may pass, so the record gets three attempts first; in a long outage every record ends
 * up there, so watch that topic. If a dead letter is refused, {@link #run} throws.
 */
public final class DeadLetterConsumer implements Runnable {
    /** What a handler throws when the fault is in the record, and no retry can help. */
    public static final class BadRecord extends RuntimeException {
        public BadRecord(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    private static final Logger log = LoggerFactory.getLogger(DeadLetterConsumer.class);
    private static final int ATTEMPTS = 3;
    private static final long BACKOFF_MS = 100;

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final String deadLetterTopic;
    private final Consumer<ConsumerRecord<byte[], byte[]>> handler;
    private volatile boolean stopping;

    /** The handler gets bytes and decodes them itself, so that poll() never fails on a record. */
    public DeadLetterConsumer(
            Properties consumerOverrides,
            Properties producerOverrides,
            String topic,
            String deadLetterTopic,
            Consumer<ConsumerRecord<byte[], byte[]>> handler) {
        var reading = new Properties();
        reading.put("bootstrap.servers", "127.0.0.1:9092");
        reading.put("group.id", "dead-letters");
        reading.put("auto.offset.reset", "earliest");
        reading.put("allow.auto.create.topics", "false");
        reading.put("enable.auto.commit", "false");
        // Even if every record uses all its attempts, a batch must be done within max.poll.interval.ms.
        reading.put("max.poll.records", "50");
        reading.putAll(consumerOverrides);

        var writing = new Properties();
        writing.put("bootstrap.servers", "127.0.0.1:9092");
        // The default, spelled out: a record counts as stored once every in-sync replica has it.
        writing.put("acks", "all");
        // A dead letter is larger than its original. Its topic's max.message.bytes must allow that too.
        writing.put("max.request.size", "2097152");
        writing.putAll(producerOverrides);

        this.consumer = new KafkaConsumer<>(reading, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.producer = new KafkaProducer<>(writing, new ByteArraySerializer(), new ByteArraySerializer());
        this.topic = topic;
        this.deadLetterTopic = deadLetterTopic;
        this.handler = handler;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic), new OnlyInsidePoll());
            while (!stopping) {
                var records = poll();
                for (var record : records) {
                    handleOrSetAside(record);
                }
                if (!records.nextOffsets().isEmpty()) {
                    commit(records.nextOffsets());
                }
            }
        } catch (ExecutionException e) {
            throw new KafkaException("A dead letter was refused", e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            producer.close(Duration.ofSeconds(2));
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
        }
    }

    private ConsumerRecords<byte[], byte[]> poll() {
        try {
            return consumer.poll(Duration.ofMillis(100));
        } catch (UnknownMemberIdException e) {
            // Under the consumer protocol, Kafka 4.4.0 can throw this when our session has run out.
            return ConsumerRecords.empty(); // The next poll rejoins.
        }
    }

    private void handleOrSetAside(ConsumerRecord<byte[], byte[]> record)
            throws ExecutionException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                handler.accept(record);
                return;
            } catch (RuntimeException e) {
                if (e instanceof BadRecord || attempt == ATTEMPTS) {
                    producer.send(deadLetter(record, e)).get(); // No commit until the broker has it.
                    log.warn(
                            "Set aside offset {} of partition {}: {}",
                            record.offset(),
                            record.partition(),
                            e.getMessage());
                    return;
                }
                Thread.sleep(BACKOFF_MS * attempt);
            }
        }
    }

    private ProducerRecord<byte[], byte[]> deadLetter(ConsumerRecord<byte[], byte[]> record, Exception cause) {
        var letter = new ProducerRecord<>(deadLetterTopic, record.key(), record.value());
        record.headers().forEach(letter.headers()::add);
        letter.headers()
                .add("original.topic", record.topic().getBytes(UTF_8))
                .add("original.partition", String.valueOf(record.partition()).getBytes(UTF_8))
                .add("original.offset", String.valueOf(record.offset()).getBytes(UTF_8))
                .add("original.timestamp", String.valueOf(record.timestamp()).getBytes(UTF_8))
                .add("cause", "%.1000s".formatted(cause).getBytes(UTF_8));
        return letter;
    }

    private void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            consumer.commitSync(offsets, Duration.ofSeconds(5));
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            log.warn("This batch may be handled again: {}", e.toString());
        }
    }

    /** Without a listener, the consumer protocol can take our partitions away at any moment, and poll() fail. */
    private static final class OnlyInsidePoll implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
    }

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }
}
