package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import kafkalab.broker.Ports;
import kafkalab.client.cluster.Groups;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BrokerIT {
    @TempDir
    Path data;

    private final int port = Ports.free();
    private final ClientSettings settings = ClientSettings.to(Ports.address(port));

    private Run broker(String options) {
        return Run.lab("broker --port", port, "--data", data, options.isEmpty() ? "--brokers 1" : options);
    }

    @Test
    @Tag("tools")
    void recordsAndCommitsSurviveCtrlCAndAKill() throws Exception {
        try (var broker = broker("").awaitText("ready");
                var admin = settings.admin()) {
            Run.lab("generate --count 7 --bootstrap-server", settings).exits(0);
            admin.alterConsumerGroupOffsets("g", Map.of(new TopicPartition("testTopic", 0), new OffsetAndMetadata(3)))
                    .all()
                    .get();
            broker.interrupt();
        }
        try (var killed = broker("").awaitText("ready")) {
            Run.lab("generate --count 5 --bootstrap-server", settings).exits(0);
        }
        try (var broker = broker("").awaitText("ready");
                var admin = settings.admin()) {
            assertThat(new Topics(admin).offsets("testTopic", OffsetSpec.latest()))
                    .isEqualTo(Map.of(0, 12L));
            assertThat(new Groups(admin).committed("g", "testTopic")).isEqualTo(Map.of(0, 3L));
        }
    }

    @Test
    void resetDeletesTheBrokersDataAndNothingElse() throws IOException {
        try (var broker = broker("").awaitText("ready")) {
            Run.lab("generate --bootstrap-server", settings).exits(0);
            assertThat(Run.lab("broker --reset --port", Ports.free(), "--data", data)
                            .fails(1))
                    .contains("in use by another broker");
            broker.interrupt();
        }
        var notes = Files.writeString(data.resolve("notes.txt"), "mine");
        assertThat(broker("--brokers 3").fails(1)).contains("--brokers 1");
        try (var broker = broker("--reset").awaitText("ready")) {
            assertThat(Run.lab("topics --list --bootstrap-server", settings)
                            .exits(0)
                            .out())
                    .doesNotContain("testTopic");
            assertThat(notes).hasContent("mine");
        }
    }

    @Test
    void someoneElsesDirectoryIsLeftAlone() throws IOException {
        var thesis = Files.writeString(data.resolve("thesis.txt"), "mine");
        assertThat(broker("--reset").fails(1)).contains("not a lab broker's");
        assertThat(data.toFile().list()).containsExactly("thesis.txt");
        assertThat(Run.lab("broker --port", port, "--data", thesis.resolve("below"))
                        .fails(1))
                .contains("Cannot write");
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        try (var taken = new ServerSocket(port, 1, InetAddress.getByName("127.0.0.1"))) {
            assertThat(broker("").fails(1)).contains("Port " + port + " is in use", "--port");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void threeBrokersMakeAClusterThatListensOnLoopbackOnly() throws Exception {
        int first = Ports.freeInARow(3);
        try (var broker =
                Run.lab("broker --brokers 3 --port", first, "--data", data).awaitText("ready")) {
            assertThat(StartupCheck.run(ClientSettings.to(Ports.address(first))))
                    .isEqualTo(3);
            assertThat(Sockets.listeningHosts(broker.handle())).hasSize(4).containsOnly("127.0.0.1");
        }
    }

    @Test
    @Tag("tools")
    void kcatWritesAndReadsInAGroup() {
        try (var broker = broker("").awaitText("ready")) {
            new Run(new ProcessBuilder("kcat", "-b", settings.address(), "-P", "-t", "t"))
                    .type("one\ntwo\n")
                    .exits(0);
            var reader = new Run(
                    new ProcessBuilder("kcat", "-b", settings.address(), "-o", "beginning", "-c", "2", "-G", "g", "t"));
            assertThat(reader.exits(0).out()).isEqualTo("one\ntwo\n");
        }
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    @Tag("tools")
    void aThrowawayBrokerLeavesNoFilesAndWhatAKillLeftIsClearedNextTime() {
        lesson("basic").awaitText("== resume").interrupt();
        assertThat(data).isEmptyDirectory();

        lesson("basic").awaitText("== resume").close();
        assertThat(data).isNotEmptyDirectory();

        lesson("producer send").exits(0);
        assertThat(data).isEmptyDirectory();
    }

    private Run lesson(String words) {
        var command = Run.labIn(Project.HOME, "lesson", words);
        command.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + data);
        return new Run(command);
    }
}
