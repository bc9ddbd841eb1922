package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(BrokerExtension.class)
class ConsumeIT {
    private Lab lab;
    private String topic;
    private String group;

    @BeforeEach
    void fillTopic(Lab given) {
        lab = given;
        topic = lab.topic("in", 1);
        group = lab.group("g");
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 5);
    }

    private ProcessBuilder command(String options) {
        return Run.labIn(
                Project.HOME,
                "consume",
                options.replace("TOPIC", topic).replace("GROUP", group),
                "--bootstrap-server",
                lab.clientSettings());
    }

    private Run consume(String options) {
        return lab.closeLater(new Run(command(options)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --group GROUP", " --group GROUP --command-property group.protocol=consumer"})
    void itExitsAtTheEndDespiteMarkersAndEmptyPartitions(String inGroup) {
        var writer = lab.closeLater(
                new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.MESSAGES));
        writer.sendInTransaction(2, true);
        writer.sendInTransaction(2, false);
        lab.topics().grow(topic, 3);
        assertThat(consume("--topic TOPIC --from-beginning --exit-at-end --isolation-level read_committed" + inGroup)
                        .exits(0)
                        .out())
                .hasLineCount(7);
    }

    @Test
    void aMissingTopicIsNotCreatedAndIsWaitedFor() {
        assertThat(consume("--topic TOPICx --exit-at-end").fails(1)).contains("Did you mean " + topic + "?");
        assertThat(consume("--topic TOPICx --timeout-ms 300").fails(1)).contains("There is no topic");
        assertThat(lab.topics().partitions(topic + "x")).isEmpty();

        var waiting =
                consume("--topic " + lab.group("later") + " --max-messages 2").awaitText("Waiting for it");
        Generator.fill(lab.clientSettings(), lab.topic("later", 1), Feed.MESSAGES, 2);
        assertThat(waiting.exits(0).out()).isEqualTo("Message_1\nMessage_2\n");
    }

    @Test
    void aTimeoutIsANormalEndThatNeverCutsRecordsShort() {
        assertThat(consume("--topic TOPIC --from-beginning --group GROUP --timeout-ms 1")
                        .exits(0)
                        .out())
                .hasLineCount(5);
    }

    @Test
    void anUnreadableRecordIsNamedAndNotCommitted() {
        Generator.orders(lab, topic).send("apple", "bad key");
        Generator.orders(lab, topic).send(null, "no key");
        var options =
                "--topic TOPIC --group GROUP --from-beginning --exit-at-end --property print.key=true --key-deserializer "
                        + IntegerDeserializer.class.getName();

        var run = consume(options);
        assertThat(run.fails(1)).contains("offset 5 of partition 0 of topic " + topic);
        assertThat(run.out()).hasLineCount(5).endsWith("5\tMessage_5\n");
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 5L));
        assertThat(consume(options + " --skip-message-on-error").exits(0).out()).isEqualTo("null\tno key\n");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsAnErrorAndCommitsNothingUnwritten() {
        var run =
                new Run(command("--topic TOPIC --group GROUP --from-beginning").redirectOutput(new File("/dev/full")));
        assertThat(run.fails(1)).contains("Cannot write the output");
        assertThat(lab.groups().lag(group, topic)).isEqualTo(5);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aClosedPipeEndsItQuietlyEvenOnAQuietTopic() {
        var words = new ArrayList<>(List.of("bash", "-o", "pipefail", "-c", "\"$@\" | head -n 1", "bash"));
        words.addAll(command("--topic TOPIC --from-beginning").command());
        var run = new Run(new ProcessBuilder(words)).exits(0);
        assertThat(run.out() + run.err()).isEqualTo("Message_1\n");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void anIdleMemberSaysSoAndCtrlCCommits() {
        var first = consume("--topic TOPIC --group GROUP --from-beginning --command-property client.id=a")
                .awaitText("Message_5");
        consume("--topic TOPIC --group GROUP --command-property client.id=b")
                .awaitText("has no partition")
                .interrupt();
        first.interrupt();
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 5L));
        assertThat(lab.groups().members(group)).isEmpty();
    }

    @Test
    void itSaysWhenTheBrokerGoesAndComesBack() {
        var cluster = lab.ownCluster("it stops one", 1, Tuning::quick);
        var address = cluster.clientSettings();
        Run.lab("generate --count 1 --bootstrap-server", address).exits(0);
        var run = lab.closeLater(Run.lab(
                        "consume --topic testTopic --max-messages 2 --from-beginning --bootstrap-server", address))
                .awaitText("Message_1");
        cluster.stopNode(1);
        run.awaitText("went away");
        cluster.startNode(1);
        run.awaitText("is back");
        Run.lab("generate --count 1 --bootstrap-server", address).exits(0);
        assertThat(run.exits(0).out()).hasLineCount(2);
    }

    @Test
    void aFileFromNotepadNamesTheGroupAndTheStart(@TempDir Path folder) throws IOException {
        var file =
                Files.writeString(folder.resolve("c"), "\uFEFFgroup.id=" + group + "\r\nauto.offset.reset=earliest ");
        assertThat(consume("--topic TOPIC --exit-at-end --consumer.config " + file)
                        .exits(0)
                        .out())
                .hasLineCount(5);
        assertThat(lab.groups().lag(group, topic)).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--topic TOPIC --zookeeper localhost:2181 | 2 | Use --bootstrap-server",
                "--topic TOPIC from-beginning | 2 | belongs to no option",
                "--topic TOPIC --formatter-property print.keys=true | 2 | Did you mean print.key?",
                "--topic TOPIC --property group.id=g | 2 | --command-property",
                "--topic TOPIC --formatter kafka.tools.DefaultMessageFormatter | 2 | Did you mean org.apache",
                "--topic TOPIC --command-property auto.offset.reset=oldest | 1 | auto.offset.reset",
                "--topic TOPIC --command-property enable.auto.commit=yes | 1 | enable.auto.commit",
                "--topic TOPIC --partition 3 | 1 | has no partition 3",
                "--topic TOPIC --partition 0 --offset 9 | 1 | Choose from 0-5"
            })
    void aMistakeGetsItsCure(String options, int exitCode, String cure) {
        assertThat(consume(options).fails(exitCode)).contains(cure);
    }

    @Test
    void itsVersionIsTheClients() {
        assertThat(consume("--version").exits(0).out().strip()).isEqualTo(AppInfoParser.getVersion());
    }
}
