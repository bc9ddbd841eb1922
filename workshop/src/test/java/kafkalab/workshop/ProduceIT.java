package kafkalab.workshop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.cli.Shell;
import kafkalab.client.cluster.Topics;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(BrokerExtension.class)
class ProduceIT {
    private static final String KEYS = "--reader-property parse.key=true --reader-property key.separator=:";
    private static final String CLEAN = "a:1\nzoë:2\nb:x:y\n";
    private static final List<String> RECORDS = List.of("a|1", "zoë|2", "b|x:y");

    @TempDir
    Path folder;

    private Lab lab;
    private String topic;

    @BeforeEach
    void makeTopic(Lab given) {
        lab = given;
        topic = lab.topic("in", 1, Map.of("max.message.bytes", "20000"));
    }

    private ProcessBuilder command(String options) {
        var command = Run.labIn(
                Project.HOME, "produce --topic " + topic + " " + options, "--bootstrap-server", lab.clientSettings());
        command.environment().put("LC_ALL", "C");
        return command;
    }

    private Run produce(String options, String text, String encoding) throws IOException {
        return new Run(command(options)
                .redirectInput(Files.write(folder.resolve("in"), text.getBytes(encoding))
                        .toFile()));
    }

    static Stream<Object[]> filesAsPeopleSaveThem() {
        return Stream.of(
                new Object[] {CLEAN, "UTF-8"},
                new Object[] {"\uFEFF" + CLEAN.strip().replace("\n", "\r\n"), "UTF-8"},
                new Object[] {"\uFEFF" + CLEAN.replace("\n", "\r\n"), "UTF-16LE"},
                new Object[] {"\n" + CLEAN.replace("\n", "\n  \n"), "UTF-8"});
    }

    @ParameterizedTest
    @MethodSource
    void filesAsPeopleSaveThem(String text, String encoding) throws IOException {
        produce(KEYS, text, encoding).exits(0);
        assertThat(Stored.in(lab, topic)).isEqualTo(RECORDS);
    }

    @Test
    void anotherEncodingIsRefusedUntilItIsNamed() throws IOException {
        assertThat(produce(KEYS, CLEAN, "UTF-16LE").fails(1)).contains("UTF-16", "0 records were stored");
        assertThat(produce(KEYS, CLEAN, "windows-1252").fails(1))
                .contains("Line 2", "--encoding", "1 record was stored");
        produce(KEYS + " --encoding windows-1252", CLEAN, "windows-1252").exits(0);
        assertThat(Stored.in(lab, topic)).containsExactly("a|1", "a|1", "zoë|2", "b|x:y");
    }

    @Test
    void aLineWithoutItsSeparatorIsNamed() throws IOException {
        assertThat(produce(KEYS, "a:1\nb\nc:3\n", "UTF-8").fails(1)).contains("Line 2", "':'", "1 record was stored");
        assertThat(Stored.in(lab, topic)).containsExactly("a|1");
    }

    @Test
    void aLineThatTheBrokerRefusesIsNamedWhileTheInputIsStillOpen() {
        var run = new Run(command("--sync"))
                .type("small\n" + "x".repeat(30_000) + "\n")
                .awaitText("stored.");
        assertThat(run.fails(1)).contains("Line 2 was not stored", "1 record was stored");
    }

    @Test
    void largeBatchesStillFitATopicWithASmallLimit() throws IOException {
        produce("", "a line of some length\n".repeat(50_000), "UTF-8").exits(0);
        assertThat(Stored.in(lab, topic)).hasSize(50_000);
    }

    @Test
    @Tag("tools")
    void onATerminalABadLineIsOnlyANoticeAndControlBytesAreShownNotObeyed() {
        var typing = onATerminal(command(KEYS))
                .awaitText(">")
                .type("oops\n")
                .awaitText("was not sent")
                .type("\u0001\u0002:two\n");
        lab.await("the record", () -> Stored.in(lab, topic).size() == 1);
        typing.type("\u0004").exits(0);

        var consume = Run.labIn(
                Project.HOME,
                "consume --from-beginning --exit-at-end --property print.key=true --topic",
                topic,
                "--bootstrap-server",
                lab.clientSettings());
        assertThat(onATerminal(consume).exits(0).out()).contains("\\x01\\x02\ttwo", "--key-deserializer");
    }

    private Run onATerminal(ProcessBuilder command) {
        var line = command.command().stream().map(Shell.POSIX::quoted).collect(joining(" "));
        return lab.closeLater(
                new Run(new ProcessBuilder("script", "--quiet", "--return", "--command", line, "/dev/null")));
    }

    @Test
    void aShortLineIsSentBeforeTheInputEnds() {
        var run = lab.closeLater(new Run(command("")).type("a\n"));
        lab.await("the record", () -> Stored.in(lab, topic).equals(List.of("(null)|a")));
        run.exits(0);
    }

    @Test
    @Tag("tools")
    void itSaysWhenNothingIsAcknowledged() {
        try (var cluster = Cluster.throwaway(1, Tuning::quick);
                var admin = cluster.clientSettings().admin()) {
            var topics = new Topics(admin);
            topics.create("t", 1, Map.of());
            var run = lab.closeLater(Run.lab("produce --topic t --bootstrap-server", cluster.clientSettings()))
                    .type("a\n");
            lab.await(
                    "the record", () -> topics.offsets("t", OffsetSpec.latest()).get(0) == 1);

            cluster.stopNode(1);
            run.type("b\n").awaitText("Nothing has been acknowledged");
            cluster.startNode(1);

            run.exits(0);
        }
    }

    @Test
    void theOldNamesWorkAndMistakesDoNot() throws IOException {
        var settings = Files.writeString(folder.resolve("p"), "\uFEFFcompression.type=zstd\r\n");
        var old = "--producer.config " + settings
                + " --producer-property acks=all --property parse.key=true --property key.separator=:";
        assertThat(produce(old, CLEAN, "UTF-8").exits(0).out()).isEmpty();
        assertThat(Stored.in(lab, topic)).isEqualTo(RECORDS);
        assertThat(produce("--property parse.keys=true", "", "UTF-8").fails(2)).contains("Did you mean parse.key?");
        assertThat(produce("--broker-list x:1", "", "UTF-8").fails(2)).contains("Use --bootstrap-server");
    }
}
