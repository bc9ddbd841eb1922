package solutions;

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
 * The handler throws IllegalArgumentException for one record, every time, and that blocks the
 * partition. Send such a record's key and value to the dead-letter topic, and go on. If that topic
 * refuses it, run() must throw, with the record not committed. Any other exception is an outage, and
 * no reason to set a record aside.
 */
public class Poison {
    public void run(
            Properties settings, String topic, String deadLetterTopic, Consumer<ConsumerRecord<String, String>> handler)
            throws Exception {
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            consumer.subscribe(List.of(topic));
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    try {
                        handler.accept(record);
                    } catch (IllegalArgumentException e) {
                        producer.send(new ProducerRecord<>(deadLetterTopic, record.key(), record.value()))
                                .get();
                    }
                }
                consumer.commitSync();
            }
        }
    }
}
