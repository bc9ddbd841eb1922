package kafkalab.commit;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Leaves the commits to a timer.
 *
 * <p>Guarantee: at least once, as long as the handler finishes its work before it returns. A crash
 * repeats all that was handled since the timer last fired. If the handler throws, {@link #run}
 * throws too and commits nothing more.
 */
public final class AutoCommitConsumer implements Runnable {
    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private volatile boolean stopping;

    public AutoCommitConsumer(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "auto-commit");
        settings.put("auto.offset.reset", "earliest");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);
        // The guarantee depends on these, so no override changes them.
        // poll() commits what earlier polls returned, every 5 seconds by default. close() commits too.
        settings.put("enable.auto.commit", "true");
        // In Kafka 4.4.0, the other protocol can auto-commit records that are not handled yet.
        settings.put("group.protocol", "classic");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic));
            while (!stopping) {
                consumer.poll(Duration.ofMillis(100)).forEach(handler);
            }
        } catch (RuntimeException | Error e) {
            consumer.unsubscribe(); // Or close() would commit the rest of the batch, unhandled.
            throw e;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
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
        var example = new AutoCommitConsumer(overrides, "orders", AutoCommitConsumer::print);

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
