package kafkalab.seek.steps;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import kafkalab.client.cli.Ranges;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A handler that only remembers what it was given. */
final class RecordingHandler implements Consumer<ConsumerRecord<String, String>> {
    private final List<ConsumerRecord<String, String>> records = new CopyOnWriteArrayList<>();

    @Override
    public void accept(ConsumerRecord<String, String> record) {
        records.add(record);
    }

    List<ConsumerRecord<String, String>> records() {
        return records;
    }

    String offsets(int partition) {
        return Ranges.ofOffsets(records.stream()
                .filter(record -> record.partition() == partition)
                .toList());
    }

    boolean has(int partition, long offset) {
        return records.stream().anyMatch(record -> record.partition() == partition && record.offset() == offset);
    }

    void await(Lab lab, int partition, long offset) {
        lab.await("offset " + offset + " of partition " + partition, () -> has(partition, offset));
    }

    /** For a reader at the end, which shows no sign of being ready: sends records until it gets one. */
    long firstOfNewRecords(Lab lab, Generator generator) {
        lab.await("a new record to arrive", () -> {
            boolean arrived = Await.until(Duration.ofMillis(200), () -> !records.isEmpty());
            if (!arrived) {
                generator.send(1);
            }
            return arrived;
        });
        return records.get(0).offset();
    }

    @Override
    public String toString() {
        return "offsets " + Ranges.ofOffsets(records);
    }
}
