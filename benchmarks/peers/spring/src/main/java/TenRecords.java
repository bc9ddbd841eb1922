import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;
import org.springframework.kafka.test.utils.KafkaTestUtils;

/** The job of the step first-consumer, as spring-kafka-test's own helpers do it. */
public class TenRecords {
    public static void main(String[] args) {
        var broker = new EmbeddedKafkaKraftBroker(1, 1, "t");
        broker.afterPropertiesSet();
        try (var producer = new KafkaProducer<Integer, String>(KafkaTestUtils.producerProps(broker))) {
            for (int key = 1; key <= 10; key++) {
                producer.send(new ProducerRecord<>("t", key, "Message_" + key));
            }
        }
        try (var consumer = new KafkaConsumer<Integer, String>(KafkaTestUtils.consumerProps(broker, "g", true))) {
            consumer.subscribe(List.of("t"));
            KafkaTestUtils.getRecords(consumer, Duration.ofSeconds(30), 10)
                    .forEach(record -> System.out.println(record.value()));
        }
        broker.destroy();
        System.exit(0);
    }
}
