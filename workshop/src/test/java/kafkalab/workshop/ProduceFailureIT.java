package kafkalab.workshop;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** lab produce stores every line, or says which it did not. */
@ExtendWith(BrokerExtension.class)
class ProduceFailureIT {
    @TempDir
    Path folder;

    private Run produce(ClientSettings broker, String options, int count, IntFunction<String> line) throws IOException {
        var input = Files.write(
                folder.resolve("in"),
                IntStream.rangeClosed(1, count).mapToObj(line).toList());
        return new Run(Run.labIn(
                        Project.HOME,
                        "produce --reader-property parse.key=true " + options,
                        "--bootstrap-server",
                        broker)
                .redirectInput(input.toFile()));
    }

    @Tag("tools")
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLargeTopicThatIsStillBeingSetUpGetsEveryLine(boolean madeBeforehand) throws IOException {
        try (var cluster = Cluster.throwaway(1, node -> {
                    Tuning.quick(node);
                    node.put("num.partitions", "1000");
                });
                var admin = cluster.clientSettings().admin()) {
            if (madeBeforehand) {
                Await.result(admin.createTopics(List.of(new NewTopic("t", 1000, (short) 1)))
                        .all());
            }
            produce(cluster.clientSettings(), "--topic t", 200_000, line -> line + "\tvalue")
                    .exits(0);

            var ends = new Topics(admin).offsets("t", OffsetSpec.latest()).values();
            assertThat(ends.stream().mapToLong(Long::longValue).sum()).isEqualTo(200_000);
        }
    }

    /** A compacted topic refuses a record without a key, and with it the rest of its batch. */
    @ParameterizedTest
    @ValueSource(ints = {30, 20_000})
    void theLinesThatItNamesAreExactlyThoseThatAreMissing(int count, Lab lab) throws IOException {
        var topic = lab.topic("holes", 5, Map.of("cleanup.policy", "compact"));
        int bad = count / 2;
        var options = "--topic " + topic + " --reader-property null.marker=NULL";

        var message = produce(lab.clientSettings(), options, count, line -> (line == bad ? "NULL" : line) + "\t" + line)
                .fails(1);

        var stored = Stored.in(lab, topic).stream()
                .map(record -> Integer.valueOf(record.split("\\|")[1]))
                .collect(toSet());
        var absent = IntStream.rangeClosed(1, count).boxed().filter(line -> !stored.contains(line));
        assertThat(message).contains("Line " + bad + " was not stored", stored.size() + " records were stored");
        assertThat(namedAsMissing(message, count)).isEqualTo(absent.collect(toSet()));
    }

    private static Set<Integer> namedAsMissing(String message, int count) throws IOException {
        var list = after("Missing: lines? ([^.]+)", message);
        var file = after("Their numbers are in (.+)", message);
        if (!file.isEmpty()) {
            list = Files.readString(Path.of(file));
            Files.delete(Path.of(file));
        }
        assertThat(list).doesNotContain("unknown");
        var rest = after("from line (\\d+) on", message);
        return Pattern.compile("(\\d+)(?:-(\\d+))?")
                .matcher(list + (rest.isEmpty() ? "" : " " + rest + "-" + count))
                .results()
                .flatMap(range -> IntStream.rangeClosed(
                                Integer.parseInt(range.group(1)),
                                Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)))
                        .boxed())
                .collect(toSet());
    }

    private static String after(String pattern, String message) {
        var found = Pattern.compile(pattern).matcher(message);
        return found.find() ? found.group(1) : "";
    }

    @Test
    void aBadLineSaysWhereToGoOn(Lab lab) throws IOException {
        var options = "--topic " + lab.topic("bad", 1);
        assertThat(produce(lab.clientSettings(), options, 9, line -> line == 4 ? "no key" : "k\tv")
                        .fails(1))
                .contains("3 records were stored", "Not sent: everything from line 4 on.");
    }

    @Test
    @Tag("tools")
    void linesWithoutAnAnswerAreUnknownAfterCtrlC(Lab lab) {
        try (var broker = new FreezableBroker(folder.resolve("data"));
                var admin = broker.clientSettings().admin()) {
            var topics = new Topics(admin);
            topics.create("t", 1, Map.of());
            // With --sync, line 2 is read only once line 1 is acknowledged.
            var run = lab.closeLater(Run.lab("produce --sync --topic t --bootstrap-server", broker.clientSettings()))
                    .type("a\nb\n");
            lab.await(
                    "two records",
                    () -> topics.offsets("t", OffsetSpec.latest()).get(0) == 2);
            broker.freeze();

            run.type("c\nd\n").awaitText("Nothing has been acknowledged").interrupt();

            // The broker may have frozen before it answered for line 2.
            assertThat(run.fails(1))
                    .containsPattern("(?s)Unknown, perhaps stored: line (2.*from line 3|3.*from line 4) on")
                    .doesNotContain("Missing", "was not stored");
        }
    }
}
