package kafkalab.course.exercise;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A well-behaved member that a check adds to the learner's group. */
public final class SecondMember implements AutoCloseable {
    private final CheckRun check;
    private final KafkaConsumer<byte[], byte[]> consumer;

    /** Returns once it has a partition. */
    public SecondMember(CheckRun check) {
        this.check = check;
        var settings = check.lab()
                .member(check.group())
                .with("enable.auto.commit", false)
                .with("auto.offset.reset", "earliest");
        consumer = check.lab()
                .closeLater(new KafkaConsumer<>(
                        settings.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer()));
        consumer.subscribe(List.of(check.topic()));
        check.await("It did not give a partition to a second member", "it has stopped polling", () -> {
            poll();
            return !consumer.assignment().isEmpty();
        });
    }

    /** Handles what its partitions hold beyond the group's commit, and commits. */
    public void work() {
        var ends = check.ends();
        check.await("A second member could not read its partitions", "the group keeps rebalancing", () -> {
            poll();
            return !consumer.assignment().isEmpty()
                    && consumer.assignment().stream()
                            .allMatch(each -> consumer.position(each) >= ends.getOrDefault(each.partition(), 0L));
        });
        consumer.commitSync();
    }

    /** It takes part in a rebalance only while it polls. */
    public void poll() {
        consumer.poll(Duration.ofMillis(10)).forEach(check.tally()::handled);
    }

    @Override
    public void close() {
        consumer.close();
    }
}
