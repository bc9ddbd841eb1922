import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

public class MyConsumer {
    public static void main(String[] args) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.put("group.id", "my-group");
        settings.put("key.deserializer", IntegerDeserializer.class.getName());
        settings.put("value.deserializer", StringDeserializer.class.getName());
        settings.put("auto.offset.reset", "earliest");

        var consumer = new KafkaConsumer<Integer, String>(settings);
        consumer.subscribe(List.of("testTopic"));

        var end = Instant.now().plusSeconds(5);
        while (Instant.now().isBefore(end)) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
                System.out.println(record.value() + " at offset " + record.offset());
            }
        }

        consumer.close();
    }
}
