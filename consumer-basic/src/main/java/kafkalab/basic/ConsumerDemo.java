package kafkalab.basic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;

/**
 * A consumer whose settings, and its topics, come from a properties file. Copy
 * consumer.properties with it, onto the class path.
 *
 * <p>Guarantee: at least once, as long as the handler finishes its work before it returns. If the
 * handler throws, {@link #run} throws too and commits nothing more, so the record comes again next time.
 */
public final class ConsumerDemo implements Runnable {
    private final KafkaConsumer<String, String> consumer;
    private final List<String> topics;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public ConsumerDemo(Properties overrides, Consumer<ConsumerRecord<String, String>> handler) {
        var settings = settings(overrides);
        // topic.name is this program's own setting. Kafka has never heard of it.
        var names = requireNonNull(settings.getProperty("topic.name"), "topic.name is not set");
        this.topics = List.of(names.strip().split("\\s*,\\s*"));
        this.consumer = new KafkaConsumer<>(settings);
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        try (var file = ConsumerDemo.class.getResourceAsStream("/consumer.properties")) {
            var text = new String(
                    requireNonNull(file, "no consumer.properties on the class path")
                            .readAllBytes(),
                    UTF_8);
            // Notepad may start a file with a byte-order mark, which would spoil the first name.
            settings.load(new StringReader(text.replace("\uFEFF", "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        settings.putAll(overrides);

        // The guarantee depends on this, so no file changes it.
        // In Kafka 4.4.0, the other protocol can auto-commit records that are not handled yet.
        settings.put("group.protocol", "classic");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(topics);
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    handler.accept(record);
                }
            }
        } catch (WakeupException e) {
            // shutdown() was called.
        } catch (RuntimeException | Error e) {
            consumer.unsubscribe(); // Or close() would commit the rest of the batch, unhandled.
            throw e;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    /** Ends {@link #run}. Safe to call from any thread. */
    public void shutdown() {
        consumer.wakeup();
    }

    public static String describe(ConsumerRecord<String, String> record) {
        return "key=" + record.key() + ", value=" + record.value() + ", partition=" + record.partition() + ", offset="
                + record.offset();
    }

    /** Prints the records until Ctrl-C. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example = new ConsumerDemo(overrides, record -> System.out.println(describe(record)));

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
