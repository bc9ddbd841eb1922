package kafkalab.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a record, writes a record, and commits once the broker has what was written.
 *
 * <p>Guarantee: at least once. After a crash, part of a batch is in the output twice. If the
 * transformation throws, or the output is refused, {@link #run} throws and the batch stays
 * uncommitted.
 */
public final class AtLeastOnceTransformer implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(AtLeastOnceTransformer.class);

    private final KafkaConsumer<String, String> consumer;
    private final KafkaProducer<String, String> producer;
    private final String topic;
    private final Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> transform;
    private volatile boolean stopping;

    public AtLeastOnceTransformer(
            Properties consumerOverrides,
            Properties producerOverrides,
            String topic,
            Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> transform) {
        this.consumer = new KafkaConsumer<>(
                consumerSettings(consumerOverrides), new StringDeserializer(), new StringDeserializer());
        this.producer = new KafkaProducer<>(
                producerSettings(producerOverrides), new StringSerializer(), new StringSerializer());
        this.topic = topic;
        this.transform = transform;
    }

    static Properties consumerSettings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "at-least-once-transformer");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);
        // The guarantee depends on this, so no override changes it.
        settings.put("enable.auto.commit", "false");
        return settings;
    }

    static Properties producerSettings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.putAll(overrides);
        // The guarantee depends on this: a record is stored once every in-sync replica has it.
        settings.put("acks", "all");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic));
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                var sent = new ArrayList<Future<RecordMetadata>>();
                records.forEach(record -> sent.add(producer.send(transform.apply(record))));
                for (var acknowledgement : sent) {
                    acknowledgement.get(); // flush() would wait too, but would not tell of a failure.
                }
                var next = nextOffsets(records);
                if (!next.isEmpty()) {
                    commit(next);
                }
            }
        } catch (ExecutionException e) {
            throw new KafkaException("The output was refused", e.getCause());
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

    private void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            consumer.commitSync(offsets, Duration.ofSeconds(5));
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            log.warn("This batch may be handled again: {}", e.toString());
        }
    }

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }

    /** Copies "orders" to "orders-copy" until Ctrl-C. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + consumerSettings(overrides).get("bootstrap.servers"));
        var example = new AtLeastOnceTransformer(overrides, overrides, "orders", record -> {
            System.out.println(
                    "partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
            return new ProducerRecord<>("orders-copy", record.key(), record.value());
        });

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
}
