package kafkalab.workshop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafkalab.client.cli.Cli;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import kafkalab.tools.consume.ConsumeCommand;
import kafkalab.tools.produce.ProduceCommand;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Apache's real tools beside ours, over options and records that a seed chooses. */
@ExtendWith(BrokerExtension.class)
@Tag("tools")
class DifferentialIT {
    private static final String THEIR_CONSUMER = "org.apache.kafka.tools.consumer.ConsoleConsumer";
    private static final String THEIR_PRODUCER = "org.apache.kafka.tools.ConsoleProducer";

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("differential.seeds", 5));
    }

    private static List<String> someOf(Random random, String... options) {
        return Stream.of(options)
                .filter(option -> random.nextBoolean())
                .flatMap(option -> Stream.of(option.split(" ")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void consumePrintsAndCommitsTheSame(int seed, Lab lab) {
        var random = new Random(seed * 7919L);
        var topic = lab.topic("in", 1);
        Generator.fill(
                lab.clientSettings(),
                topic,
                new Feed(Feed.Format.ORDERS, seed % 2 == 0 ? Feed.Keys.NONE : Feed.Keys.SKEWED, 9, seed, 0.2, 0.2),
                40);
        var options = new ArrayList<>(List.of(
                "--bootstrap-server", lab.clientSettings().address(), "--max-messages", "" + (1 + random.nextInt(30))));
        options.addAll(someOf(
                random,
                "--formatter-property print.key=true",
                "--formatter-property print.offset=true",
                "--formatter-property print.headers=true",
                "--formatter-property print.timestamp=true",
                "--formatter-property print.epoch=true",
                "--formatter-property null.literal=nil",
                "--isolation-level read_committed",
                "--skip-message-on-error",
                "--enable-systest-events",
                "--timeout-ms 60000",
                "--command-property max.poll.records=7",
                "--key-deserializer " + StringDeserializer.class.getName()));
        var place = List.of(
                        "--topic " + topic + " --from-beginning --group GROUP",
                        "--include " + topic + ".* --from-beginning --group GROUP",
                        "--topic " + topic + " --partition 0 --offset 5",
                        "--topic " + topic + " --from-beginning")
                .get(seed % 4);

        var theirs = new Run(Run.java(THEIR_CONSUMER, options, place.replace("GROUP", lab.group("theirs"))));
        var ours = Run.lab("consume", options, place.replace("GROUP", lab.group("ours")));

        assertThat(ours.exits(0).outBytes())
                .as("%s", options)
                .isNotEmpty()
                .isEqualTo(theirs.exits(0).outBytes());
        assertThat(lab.groups().committed(lab.group("ours")))
                .isEqualTo(lab.groups().committed(lab.group("theirs")));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void produceStoresTheSame(int seed, Lab lab) {
        var random = new Random(seed * 7919L);
        var options = new ArrayList<>(List.of(
                "--bootstrap-server", lab.clientSettings().address(), "--reader-property", "ignore.error=true"));
        options.addAll(someOf(
                random,
                "--reader-property parse.key=true",
                "--reader-property parse.headers=true",
                "--reader-property key.separator=:",
                "--reader-property null.marker=NULL",
                "--compression-codec",
                "--sync --timeout 1",
                "--batch-size 100",
                "--request-required-acks 1",
                "--max-block-ms 50000 --max-memory-bytes 2000000 --metadata-expiry-ms 9000",
                "--message-send-max-retries 5 --retry-backoff-ms 5",
                "--socket-buffer-size 50000 --request-timeout-ms 20000"));
        var parts = List.of("a", "zoë", "\t", ":", ",", "NULL", "\n", "\r\n");
        var input = random.ints(300, 0, parts.size()).mapToObj(parts::get).collect(joining());
        var theirTopic = lab.topic("theirs", 1);
        var ourTopic = lab.topic("ours", 1);

        var theirs = new Run(Run.java(THEIR_PRODUCER, options, "--topic", theirTopic)).type(input);
        Run.lab("produce", options, "--topic", ourTopic).type(input).exits(0);
        theirs.exits(0);

        assertThat(Stored.in(lab, ourTopic)).as("%s", options).isNotEmpty().isEqualTo(Stored.in(lab, theirTopic));
    }

    @ParameterizedTest
    @CsvSource({THEIR_CONSUMER + ", consume", THEIR_PRODUCER + ", produce"})
    void everyFlagInApachesHelpIsOneOfOurs(String tool, String command) {
        var help = new Run(Run.java(tool, "--help"));
        help.exitCode();
        var flags = Pattern.compile("(?m)^--[a-z][a-z.-]+")
                .matcher(help.err())
                .results()
                .map(MatchResult::group)
                .toList();
        var ours = Cli.commandLine(command, command.equals("consume") ? new ConsumeCommand() : new ProduceCommand())
                .getCommandSpec();

        assertThat(flags)
                .hasSizeGreaterThan(20)
                .allSatisfy(flag -> assertThat(ours.optionsMap().keySet()).anyMatch(name -> name.startsWith(flag)));
    }

    @Test
    void apachesFormatterReadsTheOffsetsTopic(Lab lab) {
        lab.groups().commit(lab.group("g"), lab.topic("t", 1), Map.of(0, 42L));
        var run = Run.lab(
                "consume --topic __consumer_offsets --from-beginning --exit-at-end --bootstrap-server",
                lab.clientSettings(),
                "--formatter org.apache.kafka.tools.consumer.OffsetsMessageFormatter");
        assertThat(run.exits(0).out()).contains(lab.group("g"), "\"offset\":42");
    }
}
