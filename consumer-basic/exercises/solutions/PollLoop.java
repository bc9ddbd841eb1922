package solutions;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Write the poll loop. Give every record of the topic to the handler, once, also those that are
 * sent later. The method never returns: the check ends it. You will need a {@link List} and a
 * {@link Duration}.
 *
 * <p>In every exercise, the settings already hold the broker's address and a group.id.
 */
public class PollLoop {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        try {
            consumer.subscribe(List.of(topic));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(handler);
            }
        } finally {
            // If the handler threw, close() alone would commit the rest of the batch, unhandled.
            consumer.unsubscribe();
            consumer.close();
        }
    }
}
