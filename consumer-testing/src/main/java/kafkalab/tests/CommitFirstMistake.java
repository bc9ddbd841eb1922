package kafkalab.tests;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A MISTAKE, not to be copied: it commits a batch before it ships it, and passes this lesson's tests
 * all the same. Copy {@link Shipping} with it to try it elsewhere.
 *
 * <p>A crash loses the rest of the batch, and so does a handler that throws, which ends {@link #run}.
 * {@link ShippingConsumer} is the same loop, mended.
 */
public final class CommitFirstMistake implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(CommitFirstMistake.class);

    private final Consumer<String, String> consumer;
    private final String topic;
    private final Shipping shipping;
    private volatile boolean stopping;

    /** It takes Kafka's Consumer interface, so that a test can hand it a MockConsumer. */
    public CommitFirstMistake(Consumer<String, String> consumer, String topic, Shipping shipping) {
        this.consumer = consumer;
        this.topic = topic;
        this.shipping = shipping;
    }

    public static Consumer<String, String> connect(Properties overrides) {
        return new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "commit-first");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);
        // Nothing is committed unless we say so, and no override changes that.
        settings.put("enable.auto.commit", "false");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic));
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty()) {
                    commit();
                    records.forEach(shipping::handle);
                }
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    /** Commits all that has been polled. */
    private void commit() {
        try {
            consumer.commitSync(Duration.ofSeconds(5));
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            log.warn("This batch may be handled again: {}", e.toString());
        }
    }

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }

    /** Prints a label for each of the "orders" until Ctrl-C. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example = new CommitFirstMistake(connect(overrides), "orders", new Shipping(System.out::println));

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
}
