package kafkalab.seek.steps;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.course.ExampleThread;
import kafkalab.course.Lab;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A group member that never seeks, as company for the examples. It commits after each batch. */
final class OrdinaryMember {
    private OrdinaryMember() {}

    static ExampleThread start(Lab lab, String group, String topic, RecordingHandler seen) {
        var settings = lab.member(group).with("enable.auto.commit", false).with("auto.offset.reset", "earliest");
        var stopping = new AtomicBoolean();
        return lab.start(
                () -> {
                    try (var consumer = new KafkaConsumer<>(
                            settings.properties(), new StringDeserializer(), new StringDeserializer())) {
                        consumer.subscribe(List.of(topic));
                        while (!stopping.get()) {
                            var records = consumer.poll(Duration.ofMillis(50));
                            records.forEach(seen);
                            if (!records.isEmpty()) {
                                consumer.commitSync();
                            }
                        }
                    }
                },
                () -> stopping.set(true));
    }
}
