import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Write the poll loop. Give every record of the topic to the handler, once, also those that are
 * sent later. The method never returns: the check ends it.
 *
 * <p>In every exercise, the settings already hold the broker's address and a group.id.
 */
public class PollLoop {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            // TODO: subscribe, and poll for ever.
        }
    }
}
