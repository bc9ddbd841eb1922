import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * This consumer loses records in production, a few at each crash. Auto commit is off, and it
 * commits after its loop, as the books say. Find out why, and fix it. Try to keep the work
 * parallel.
 */
public class VanishingOrders {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler)
            throws Exception {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        var pool = Executors.newFixedThreadPool(4);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    pool.submit(() -> handler.accept(record));
                }
                consumer.commitAsync(); // TODO
            }
        } finally {
            pool.shutdownNow();
        }
    }
}
