package kafkalab.commit.steps;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** This step makes each call by hand, so it uses a bare consumer. */
public final class PositionStep {
    private final Lab lab;
    private final TopicPartition partition;
    private final Table table = new Table("the program calls", "offsets returned", "position", "committed");

    private PositionStep(Lab lab) {
        this.lab = lab;
        this.partition = new TopicPartition(lab.topic("position", 1), 0);
    }

    public static void run(Lab lab) {
        new PositionStep(lab).run();
    }

    private void run() {
        Generator.fill(lab.clientSettings(), partition.topic(), Feed.ORDERS, 12);

        var first = start();
        poll(first, "poll()");
        var withoutCommit = poll(first, "poll()");
        commit(first, 5, "the last offset read");
        first.close();

        var second = start();
        var afterWrongCommit = poll(second, "a restart, and poll()");
        commit(second, 8, "the next offset to read");
        second.close();

        var afterRightCommit = poll(start(), "a restart, and poll()");

        lab.say("A consumer without auto commit gets three records from each poll:");
        lab.show(table);
        lab.check("With nothing committed, the second poll still went on to new records.", "3-5", withoutCommit);
        lab.check(
                "Committing the last offset read brought that record again after a restart.", "5-7", afterWrongCommit);
        lab.check("Committing the next offset did not.", "8-10", afterRightCommit);
        lab.say("""
                The position is in the consumer's memory, and every poll moves it. The committed offset is on
                the broker, and is read only when a consumer is given a partition.""");
    }

    private KafkaConsumer<String, String> start() {
        var settings = lab.member(lab.group("position"))
                .with("enable.auto.commit", false)
                .with("auto.offset.reset", "earliest")
                .with("max.poll.records", 3);
        var consumer = new KafkaConsumer<>(settings.properties(), new StringDeserializer(), new StringDeserializer());
        consumer.assign(List.of(partition));
        return lab.closeLater(consumer);
    }

    private String poll(KafkaConsumer<String, String> consumer, String call) {
        var records = lab.await("records", () -> consumer.poll(Duration.ofMillis(100)), batch -> !batch.isEmpty());
        var offsets = Ranges.ofOffsets(records.records(partition));
        table.row(call, offsets, consumer.position(partition), committed(consumer));
        return offsets;
    }

    private void commit(KafkaConsumer<String, String> consumer, long offset, String meantAs) {
        consumer.commitSync(Map.of(partition, new OffsetAndMetadata(offset)));
        table.row("commitSync(" + offset + "), " + meantAs, "", consumer.position(partition), committed(consumer));
    }

    private Object committed(KafkaConsumer<String, String> consumer) {
        var commit = consumer.committed(Set.of(partition)).get(partition);
        return commit == null ? "-" : commit.offset();
    }
}
