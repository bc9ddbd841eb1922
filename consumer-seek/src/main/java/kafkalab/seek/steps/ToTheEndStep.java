package kafkalab.seek.steps;

import java.util.List;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.seek.SnapshotReader;
import org.apache.kafka.clients.admin.OffsetSpec;

public final class ToTheEndStep {
    private ToTheEndStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("snapshot", 1);
        var writer =
                lab.closeLater(new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.ORDERS));
        writer.sendInTransaction(4, true);
        writer.sendInTransaction(3, false);
        writer.sendInTransaction(4, true);
        // The broker writes a marker after each transaction, a moment after the producer has moved on.
        long end = lab.await("the last marker", () -> endOffset(lab, topic), offset -> offset >= 14);

        var live = Generator.orders(lab, topic);
        var seen = new RecordingHandler();
        var reader = new SnapshotReader(lab.clientSettings().properties(), topic, seen.andThen(record -> live.send(1)));
        lab.await("the reader to end by itself", lab.start(reader, reader::shutdown)::hasEnded);

        lab.say("""
                A producer commits a transaction of 4 records, aborts one of 3, and commits another of 4. While
                SnapshotReader reads, a second producer keeps sending.""");
        lab.show(new Table("what", "offsets")
                .row("the end at the start", end)
                .row("records read", seen.offsets(0))
                .row("the end when the reader stopped", endOffset(lab, topic)));

        lab.check(
                "The end offset was 14, and there were only 8 records to read.",
                List.of(14L, 8),
                List.of(end, seen.records().size()));
        lab.check(
                "The reader stopped by itself, although offset 13 never arrived and the topic grew.",
                "0-3, 9-12",
                seen.offsets(0));
        lab.say("""
                Offsets 4, 8 and 13 are transaction markers, and 5-7 were aborted. Compaction leaves gaps too. So
                do not count records, wait for the last offset, or trust an empty poll: compare position() with the end.""");
    }

    private static long endOffset(Lab lab, String topic) {
        return lab.topics().offsets(topic, OffsetSpec.latest()).getOrDefault(0, 0L);
    }
}
