import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * When the handler throws, run() should end with that exception, and the service is restarted.
 * That works, but afterwards some records have never been handled. Lose none, and still commit
 * what is done.
 */
public class CommitInFinally {
    public void run(Properties settings, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            try {
                while (true) {
                    consumer.poll(Duration.ofSeconds(1)).forEach(handler);
                    consumer.commitAsync();
                }
            } finally {
                // TODO: a last commit, to be safe. Is it?
                consumer.commitSync();
            }
        }
    }
}
