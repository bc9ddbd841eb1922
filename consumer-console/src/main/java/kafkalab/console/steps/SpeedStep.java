package kafkalab.console.steps;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import kafkalab.broker.Tuning;
import kafkalab.client.cli.Figures;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.view.Table;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.kafka.common.serialization.StringDeserializer;

public final class SpeedStep {
    private static final int RECORDS = 600_000;

    private record Read(long millis, long bytes, long fetches) {}

    private SpeedStep() {}

    public static void run(Lab lab) throws IOException {
        if (!lab.isPrivate()) {
            lab.ownCluster("it writes 80 MB", 1, Tuning::quick);
        }
        var topic = lab.topic("speed", 4);
        Generator.fill(lab.clientSettings().with("batch.size", 4096), topic, Feed.ORDERS, RECORDS);

        var startUp = read(lab, topic, " --max-messages 1");
        var reads = new LinkedHashMap<String, Read>();
        reads.put("nothing", read(lab, topic, ""));
        reads.put(
                "values are turned into strings",
                read(lab, topic, " --value-deserializer " + StringDeserializer.class.getName()));
        for (var setting : List.of("receive.buffer.bytes=65536", "fetch.max.bytes=16384", "max.poll.records=2")) {
            reads.put(setting, read(lab, topic, " --command-property " + setting));
        }

        var plain = requireNonNull(reads.get("nothing"));
        lab.say("./lab consume reads 600,000 orders into a file. Of each time, " + startUp.millis()
                + " ms is start-up.");
        var table = new Table("what is changed", "fetches", "time", "times as long");
        reads.forEach((change, read) -> table.row(
                change,
                Figures.count(read.fetches()),
                Figures.count(read.millis()) + " ms",
                Figures.times((double) read.millis() / plain.millis())));
        lab.show(table);

        lab.check(
                "Every run printed the same number of bytes.",
                Set.of(plain.bytes()),
                reads.values().stream().map(Read::bytes).collect(toSet()));
        long small = requireNonNull(reads.get("fetch.max.bytes=16384")).fetches();
        lab.check(
                "Small fetches took over ten times as many round trips.",
                small > 10 * plain.fetches(),
                "over " + 10 * plain.fetches(),
                small);
        lab.say("""
                A consumer is fast when it does things in bulk: few round trips, many records for each poll,
                one write for many lines, and no work on a record that it does not need.""");
    }

    private static Read read(Lab lab, String topic, String change) throws IOException {
        var counted = " --command-property metric.reporters=" + FetchCounter.class.getName();
        long start = Await.now();
        try (var window = CommandWindow.consume(
                        lab, "--topic " + topic + " --from-beginning --exit-at-end" + counted + change)
                .awaitEnd()) {
            return new Read(
                    Await.now() - start, window.bytesPrinted(), Long.parseLong(window.noticeAfter(FetchCounter.LABEL)));
        }
    }
}
