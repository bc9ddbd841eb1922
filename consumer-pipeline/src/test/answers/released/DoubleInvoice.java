import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * This copies each order to the output topic, and then tells the handler. After a crash, some
 * orders are there twice. Make a read_committed reader of the output see each order exactly once.
 */
public class DoubleInvoice {
    public void run(
            Properties settings, String topic, String output, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        // TODO
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                var records = consumer.poll(Duration.ofSeconds(1));
                if (records.isEmpty()) {
                    continue;
                }
                for (var record : records) {
                    producer.send(new ProducerRecord<>(output, record.key(), record.value()));
                    handler.accept(record);
                }
                producer.flush();
                consumer.commitSync();
            }
        }
    }
}
