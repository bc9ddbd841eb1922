package kafkalab.commit;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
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

        this.consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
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
}
