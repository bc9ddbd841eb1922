package kafkalab.basic;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * A first consumer: subscribe, poll, handle, close. To run it, run {@link KafkaConsumerDemo}.
 *
 * <p>Guarantee: at least once, as long as the handler finishes its work before it returns. After a
 * crash, the records since the last automatic commit are handled again: about 5 seconds of work plus
 * the batch in hand, however long that took. If the handler throws, the thread ends with that
 * exception and commits nothing more, so the record comes again next time.
 */
public final class SampleConsumer extends Thread {
    private final KafkaConsumer<Integer, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<Integer, String>> handler;

    public SampleConsumer(Properties overrides, String topic, Consumer<ConsumerRecord<Integer, String>> handler) {
        this.consumer = new KafkaConsumer<>(settings(overrides));
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        // Any one broker will do: it tells the client about the others.
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // Kafka remembers how far a group has read, under this name.
        settings.put("group.id", "DemoConsumer");
        // Kafka stores bytes. These must match the serializers that the producer used.
        settings.put("key.deserializer", IntegerDeserializer.class.getName());
        settings.put("value.deserializer", StringDeserializer.class.getName());
        // Where a new group starts. The default, latest, skips all that is already there.
        settings.put("auto.offset.reset", "earliest");
        // Save our place in poll(), if the last time was 5 seconds ago or more, and in close().
        settings.put("enable.auto.commit", "true");
        // Without this, a mistyped name creates a new, empty topic.
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);

        // The guarantee depends on this, so no override changes it.
        // In Kafka 4.4.0, the other protocol can auto-commit records that are not handled yet.
        settings.put("group.protocol", "classic");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic));
            while (true) {
                // Returns as soon as there are records, or empty after a second.
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    handler.accept(record);
                }
            }
        } catch (WakeupException e) {
            // shutdown() was called. All that was polled is handled, so close() may commit it.
        } catch (RuntimeException | Error e) {
            consumer.unsubscribe(); // Or close() would commit the rest of the batch, unhandled.
            throw e;
        } finally {
            // Commits and leaves the group. With the broker gone, the default would wait for 30 s.
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    /** Makes poll() throw WakeupException. It is the one call that is safe from another thread. */
    public void shutdown() {
        consumer.wakeup();
    }

    public static String describe(ConsumerRecord<Integer, String> record) {
        return "Received message: (" + record.key() + ", " + record.value() + ") at offset " + record.offset();
    }
}
