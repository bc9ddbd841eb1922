import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * The keys of this topic are customer numbers, written by SampleProducer's serializer. The handler
 * gets them as four unprintable characters, and nothing throws. Give it the numbers.
 */
public class WrongKey {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<?, ?>> handler) {
        settings.put("auto.offset.reset", "earliest");
        // TODO
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        }
    }
}
