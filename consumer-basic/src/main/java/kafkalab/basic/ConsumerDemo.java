package kafkalab.basic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;

/**
 * A consumer whose settings, and its topics, come from a properties file.
 *
 * <p>Guarantee: at least once, as long as the handler finishes its work before it returns. If the
 * handler throws, {@link #run} throws too and commits nothing more, so the record comes again next time.
 */
public final class ConsumerDemo implements Runnable {
    private final KafkaConsumer<String, String> consumer;
    private final List<String> topics;
    private final Consumer<ConsumerRecord<String, String>> handler;

    public ConsumerDemo(Properties fromFile, Consumer<ConsumerRecord<String, String>> handler) {
        var settings = new Properties();
        settings.putAll(fromFile);

        // The guarantee depends on this, so no file changes it.
        // In Kafka 4.4.0, the other protocol can auto-commit records that are not handled yet.
        settings.put("group.protocol", "classic");

        // topic.name is this program's own setting. Kafka has never heard of it.
        var names = requireNonNull(settings.getProperty("topic.name"), "topic.name is not set");
        this.topics = List.of(names.strip().split("\\s*,\\s*"));
        this.consumer = new KafkaConsumer<>(settings);
        this.handler = handler;
    }

    /** Reads consumer.properties from the class path. */
    public static Properties settings() {
        try (var file = ConsumerDemo.class.getResourceAsStream("/consumer.properties")) {
            var text = new String(requireNonNull(file, "no consumer.properties").readAllBytes(), UTF_8);
            var settings = new Properties();
            // Notepad may start a file with a byte-order mark, which would spoil the first name.
            settings.load(new StringReader(text.replace("\uFEFF", "")));
            return settings;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
}
