package kafkalab.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads records and writes records, with the output and the input's offsets in one transaction.
 *
 * <p>Guarantee: a reader with isolation.level=read_committed sees each result exactly once. The
 * transformation may run again for the same record, so it should do nothing outside Kafka. If it
 * throws, or an error is fatal, {@link #run} throws. Output and offsets are then committed together
 * or not at all, so it is safe to start a new instance.
 */
public final class TransactionalTransformer implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(TransactionalTransformer.class);
    private static final int MOST_ABORTS_IN_A_ROW = 5;

    private final KafkaConsumer<String, String> consumer;
    private final KafkaProducer<String, String> producer;
    private final String topic;
    private final Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> transform;
    private volatile boolean stopping;
    private int abortsInARow;

    public TransactionalTransformer(
            Properties consumerOverrides,
            Properties producerOverrides,
            String topic,
            Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> transform) {
        var reading = new Properties();
        reading.put("bootstrap.servers", "127.0.0.1:9092");
        reading.put("group.id", "transactional-transformer");
        reading.put("auto.offset.reset", "earliest");
        reading.put("allow.auto.create.topics", "false");
        // A batch must be done within max.poll.interval.ms, 5 minutes.
        reading.put("max.poll.records", "100");
        reading.putAll(consumerOverrides);
        // The guarantee depends on these, so no override changes them.
        reading.put("enable.auto.commit", "false");
        // Our input may come from transactions too. What was aborted there must not reach our output.
        reading.put("isolation.level", "read_committed");

        var writing = new Properties();
        writing.put("bootstrap.servers", "127.0.0.1:9092");
        // One for each instance, and the same after a restart. A new producer with this id fences the old one.
        writing.put("transactional.id", "transformer-1");
        // If we die and nobody restarts us, our open transaction holds readers back for about this long.
        writing.put("transaction.timeout.ms", "10000");
        writing.putAll(producerOverrides);

        this.consumer = new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer());
        this.producer = new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer());
        this.topic = topic;
        this.transform = transform;
    }

    @Override
    public void run() {
        try {
            producer.initTransactions(); // Settles whatever our predecessor left open.
            consumer.subscribe(List.of(topic), new OnlyInsidePoll());
            while (!stopping) {
                var records = poll();
                if (!records.isEmpty() || !records.nextOffsets().isEmpty()) {
                    transact(records);
                }
            }
        } finally {
            try {
                producer.close(Duration.ofSeconds(2)); // Tries to abort a transaction that is still open.
            } finally {
                consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
            }
        }
    }

    private ConsumerRecords<String, String> poll() {
        try {
            return consumer.poll(Duration.ofMillis(100));
        } catch (UnknownMemberIdException e) {
            // Under the consumer protocol, Kafka 4.4.0 can throw this when our session has run out.
            return ConsumerRecords.empty(); // The next poll rejoins.
        }
    }

    private void transact(ConsumerRecords<String, String> records) {
        // The work comes before the transaction, which would time out if the work was slow.
        var results = new ArrayList<ProducerRecord<String, String>>();
        records.forEach(record -> results.add(transform.apply(record)));
        try {
            producer.beginTransaction();
            for (var result : results) {
                var unused = producer.send(result); // If it fails, so does the commit.
            }
            // With the group's metadata, the broker refuses this if we have been evicted.
            producer.sendOffsetsToTransaction(nextOffsets(records), consumer.groupMetadata());
            producer.commitTransaction();
            abortsInARow = 0;
        } catch (ProducerFencedException | FencedInstanceIdException e) {
            throw e; // Another instance has taken our place, or our transaction timed out.
        } catch (AuthenticationException | AuthorizationException | UnsupportedVersionException e) {
            throw e; // Trying again cannot help.
        } catch (TimeoutException e) {
            throw e; // The commit may still succeed, so we may not abort. A restart finds out.
        } catch (KafkaException e) {
            abortAndRewind(records, e);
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

    private void abortAndRewind(ConsumerRecords<String, String> records, KafkaException cause) {
        producer.abortTransaction(); // If the producer is beyond recovery, this throws.
        if (++abortsInARow == MOST_ABORTS_IN_A_ROW) {
            throw cause;
        }
        log.warn("Aborted a transaction: {}", cause.toString());
        // The abort took back the output, but not the consumer's position.
        for (var partition : records.partitions()) {
            records.records(partition).stream()
                    .findFirst()
                    .ifPresent(first ->
                            consumer.seek(partition, new OffsetAndMetadata(first.offset(), first.leaderEpoch(), "")));
        }
    }

    /** Without a listener, the consumer protocol takes an evicted member's partitions away in the middle of a batch. */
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
