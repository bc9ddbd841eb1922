package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import kafkalab.broker.Cluster;
import kafkalab.broker.Ports;
import kafkalab.broker.Tuning;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(BrokerExtension.class)
class CommandsIT {
    private static Run start(Lab lab, String words) {
        return lab.closeLater(Run.lab(words, "--bootstrap-server", lab.clientSettings()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SampleConsumer", "KafkaConsumerDemo"})
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aConsumerStartedFirstGetsTheRecordsAndLeavesItsGroupOnCtrlC(String example, Lab lab) {
        var name = lab.group(example);
        var consumer = start(lab, "run " + example + " --topic " + name + " --group " + name)
                .awaitText("Waiting for it to be created");
        assertThat(start(lab, "run SampleProducer --topic " + name).exits(0).out())
                .startsWith("message(1, Message_1) sent to partition(0), offset(0) in ");

        consumer.awaitText("Received message: (10, Message_10) at offset 9").interrupt();

        assertThat(consumer.out()).hasLineCount(10);
        assertThat(lab.groups().members(name)).isEmpty();
        assertThat(lab.groups().committed(name, name)).isEqualTo(Map.of(0, 10L));
    }

    @Test
    void aConsumerSaysThatItsBrokerWentAwayAndStillStops() {
        try (var cluster = Cluster.throwaway(1, Tuning::quick)) {
            Run.lab("run SampleProducer --bootstrap-server", cluster.clientSettings())
                    .exits(0);
            try (var consumer = Run.lab("run SampleConsumer --bootstrap-server", cluster.clientSettings())
                    .awaitText("at offset 9")) {
                cluster.stopNode(1);
                assertThat(consumer.awaitText("went away").interrupt().err()).doesNotContain("\tat ");
            }
        }
    }

    @Test
    void generateCreatesItsTopicAndCountsEachPartition(Lab lab) {
        var topic = lab.group("generated");
        var run = start(lab, "generate --format orders --count 9 --partitions 3 --past 2h --topic " + topic)
                .exits(0);
        assertThat(run.out()).containsPattern("0 +3\n1 +3\n2 +3\ntotal +9\n");
        var anHourAgo = OffsetSpec.forTimestamp(
                System.currentTimeMillis() - Duration.ofHours(1).toMillis());
        assertThat(lab.topics().offsets(topic, anHourAgo)).isEqualTo(Map.of(0, 2L, 1, 2L, 2, 1L));
    }

    @Test
    void generateFailsUnlessEveryRecordIsAcknowledged(Lab lab) {
        var topic = lab.topic("compacted", 1, Map.of("cleanup.policy", "compact"));
        assertThat(start(lab, "generate --keys none --topic " + topic).fails(1)).contains("Only 0 of");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void generateAtARateRunsUntilCtrlC(Lab lab) {
        var topic = lab.topic("steady", 1);
        var run = start(lab, "generate --rate 100 --topic " + topic);
        lab.await(
                "some records",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).get(0) > 20);
        assertThat(run.interrupt().exits(0).out())
                .containsPattern("total +"
                        + lab.topics().offsets(topic, OffsetSpec.latest()).get(0) + "\n");
    }

    @Test
    void theConsumerThatThePageBuildsRunsAsAFileOfOnesOwn(Lab lab, @TempDir Path folder) throws IOException {
        var topic = lab.topic("own", 1);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 2);
        var source = Files.readString(Project.HOME.resolve("consumer-basic/from-scratch/MyConsumer.java"))
                .replace(ClientSettings.DEFAULT_ADDRESS, lab.clientSettings().address())
                .replace("testTopic", topic)
                // A busy machine may need more than the page's five seconds to join.
                .replace(
                        "Instant.now().isBefore(end)",
                        "consumer.assignment().stream().noneMatch(p -> consumer.position(p) == 2)");
        var file = Files.writeString(folder.resolve("MyConsumer.java"), "\uFEFF" + source);
        assertThat(Run.lab("run", file).exits(0).out()).isEqualTo("Message_1 at offset 0\nMessage_2 at offset 1\n");

        Files.writeString(file, source.replace(lab.clientSettings().address(), Ports.address(Ports.free())));
        Run.lab("run", file).awaitText("could not be established").close();

        Files.writeString(file, source.replace("subscribe", "subscribble"));
        assertThat(Run.lab("run", file).fails(1)).contains(file + ":19: error");
    }
}
