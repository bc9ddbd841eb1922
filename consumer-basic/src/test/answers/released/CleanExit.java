import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * After each deployment, this consumer's partitions go unread for 45 seconds, and some records are
 * handled again. When shutdown() is called, from another thread, run() must return with its work
 * committed and its place in the group given up.
 */
public class CleanExit {
    private volatile KafkaConsumer<String, String> consumer;

    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        try {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        } catch (WakeupException e) {
            // shutdown() was called.
            // TODO
        }
    }

    public void shutdown() {
        consumer.wakeup();
    }
}
