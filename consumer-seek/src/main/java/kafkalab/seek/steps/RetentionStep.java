package kafkalab.seek.steps;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kafkalab.client.cli.Table;
import kafkalab.client.time.Await;
import kafkalab.course.ExampleThread;
import kafkalab.course.Lab;
import kafkalab.producer.data.Generator;
import kafkalab.seek.OffsetReader;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

public final class RetentionStep {
    private static final long SOUGHT = 3;

    private RetentionStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("retention", 1);
        var generator = Generator.orders(lab, topic);
        generator.sendAged(15, Duration.ofHours(2));
        generator.send(5);
        // This moves the start of the log, as retention does, without waiting for it.
        Await.result(lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(10)))
                .all());

        var earliest = outcome(lab, seen -> start(lab, topic, "earliest", seen));
        var byDuration = outcome(lab, seen -> start(lab, topic, "by_duration:PT1H", seen));
        var none = outcome(lab, seen -> {
            var reader = new OffsetReader(lab.clientSettings().properties(), topic, 0, SOUGHT, seen);
            return lab.attempt(reader, reader::shutdown);
        });
        var fromTheEnd = new RecordingHandler();
        start(lab, topic, "latest", fromTheEnd);
        long latest = fromTheEnd.firstOfNewRecords(lab, generator);

        lab.say("Offsets 0-9 have been deleted, 10-14 are two hours old, and 15-19 are fresh. Four readers seek to "
                + SOUGHT + ":");
        lab.show(new Table("auto.offset.reset", "the first thing it gets")
                .row("earliest", earliest)
                .row("by_duration:PT1H", byDuration)
                .row("latest, Kafka's default", "offset " + latest + ", which was sent later")
                .row("none, as in OffsetReader", none));

        lab.check(
                "earliest and by_duration went on from another offset, with no exception.",
                List.of("offset 10", "offset 15"),
                List.of(earliest, byDuration));
        lab.check(
                "latest also skipped the ten records that were still there.",
                latest >= 20,
                "offset 20 or later",
                latest);
        lab.check("Only none said that something was missing.", "OffsetOutOfRangeException", none);
        lab.say("The same happens to a group that was away, or behind, for longer than the topic keeps its records.");
    }

    /** OffsetReader insists on none, so it takes a bare consumer to try another policy. */
    private static ExampleThread start(Lab lab, String topic, String policy, RecordingHandler seen) {
        var settings = lab.clientSettings().with("auto.offset.reset", policy).with("enable.auto.commit", false);
        var consumer = new KafkaConsumer<>(settings.properties(), new StringDeserializer(), new StringDeserializer());
        var partition = new TopicPartition(topic, 0);
        consumer.assign(List.of(partition));
        consumer.seek(partition, SOUGHT);
        return lab.attempt(
                () -> {
                    try (consumer) {
                        while (seen.records().isEmpty()) {
                            consumer.poll(Duration.ofSeconds(1)).forEach(seen);
                        }
                    }
                },
                consumer::wakeup);
    }

    private static String outcome(Lab lab, Function<RecordingHandler, ExampleThread> start) {
        var seen = new RecordingHandler();
        var reader = start.apply(seen);
        lab.await("a record or an exception", () -> !seen.records().isEmpty() || reader.hasEnded());
        return reader.failure()
                .map(e -> e.getClass().getSimpleName())
                .orElseGet(() -> "offset " + seen.records().get(0).offset());
    }
}
