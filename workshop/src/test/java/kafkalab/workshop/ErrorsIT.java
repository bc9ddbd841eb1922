package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kafkalab.broker.Cluster;
import kafkalab.broker.Ports;
import kafkalab.broker.SecureListener;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these gets its cause and its cure, and no stack trace. */
class ErrorsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "lessn, lesson", "lesson basci, basic", "lesson basic resum, resume", "run SampleConsumr, SampleConsumer",
        "lesson basic --protocl classic, --protocol", "generate -count 3, --count", "topics --lst, --list",
                "groups --descibe, --describe"
    })
    void aMistypedNameGetsTheNearest(String typed, String meant) {
        assertThat(Run.lab(typed).fails(2)).contains("Did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run SampleConsumer",
                "generate",
                "topics --list",
                "lesson basic",
                "consume --topic t",
                "produce --topic t",
                "dashboard --port 0"
            })
    void noBrokerNamesBothWaysToStartOne(String command) {
        assertThat(Run.lab(command, "--bootstrap-server", Ports.address(Ports.free()))
                        .fails(1))
                .contains("./lab broker", "docker compose up -d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lesson crash", "lesson basic crash", "lesson 1 crash"})
    void aStepOfAnotherLessonGetsItsCommand(String typed) {
        assertThat(Run.lab(typed).fails(2)).contains("./lab lesson manual-commit crash");
    }

    @Test
    void whyNamesAMissingBroker() {
        assertThat(Run.lab("why --topic t --bootstrap-server", Ports.address(Ports.free()))
                        .exits(1)
                        .out())
                .contains("No broker answers", "./lab broker");
    }

    @Test
    void aPropertiesFileThatIsMissingOrMistypedIsNamed() throws IOException {
        var file = folder.resolve("client.properties");
        assertThat(Run.lab("run ConsumerDemo --command-config", file).fails(1)).contains("There is no file " + file);
        Files.writeString(file, "auto.ofset.reset=earliest");
        assertThat(Run.lab("run ConsumerDemo --command-config", file).fails(1))
                .contains("Did you mean auto.offset.reset?");
    }

    @Test
    void anUnreachableAdvertisedAddressNamesBoth() {
        var nowhere = Ports.address(Ports.free());
        try (var cluster = Cluster.throwaway(1, node -> {
            Tuning.quick(node);
            node.put("advertised.listeners", "PLAINTEXT://" + nowhere);
        })) {
            assertThat(Run.lab("run SampleConsumer --bootstrap-server", cluster.clientSettings())
                            .fails(1))
                    .contains(cluster.address(1), nowhere, "advertised.listeners");
            assertThat(Run.lab("why --topic t --bootstrap-server", cluster.clientSettings())
                            .exits(1)
                            .out())
                    .contains(nowhere, "advertised.listeners");
        }
    }

    @Test
    @Tag("tools")
    void aWrongSecretAndTheWrongSideOfTlsAreToldApart() throws Exception {
        var secure = new SecureListener();
        try (var cluster = Cluster.throwaway(1, node -> {
            Tuning.quick(node);
            secure.addTo(node);
        })) {
            assertThat(Run.lab("generate --command-config", file(secure.clientSettings("hunter2")))
                            .fails(1))
                    .contains("refused the login")
                    .doesNotContain("hunter2");
            assertThat(Run.lab("generate --bootstrap-server", secure.address()).fails(1))
                    .contains("speaks TLS, but the client speaks plaintext");

            assertThat(Run.lab("why --topic t --command-config", file(secure.clientSettings("hunter2")))
                            .exits(1)
                            .out())
                    .contains("refused the login")
                    .doesNotContain("hunter2");
            Run.lab("consume --topic t --command-config", file(secure.clientSettings("hunter2")))
                    .fails(1);

            var right = file(secure.clientSettings(secure.secret()));
            assertThat(Run.lab("generate --command-config", right, "--bootstrap-server", cluster.clientSettings())
                            .fails(1))
                    .contains("The client speaks TLS");
            Run.lab("generate --command-config", right).exits(0);
            assertThat(Run.lab("topics --list --command-config", right).exits(0).out())
                    .contains("testTopic");
        }
    }

    @Test
    void anotherClientsSpellingAndAMissingMechanismGetTheJavaLines() throws IOException {
        var nowhere = Ports.address(Ports.free());
        var file = file(Map.of("bootstrap_servers", nowhere, "sasl_plain_password", "hunter2"));
        assertThat(Run.lab("topics --list --bootstrap-server", nowhere, "--command-config", file)
                        .fails(1))
                .contains("kafka-python", "bootstrap.servers=" + nowhere, "sasl.jaas.config=")
                .doesNotContain("hunter2");

        file = file(Map.of("bootstrap.servers", nowhere, "security.protocol", "SASL_SSL"));
        assertThat(Run.lab("topics --list --command-config", file).fails(1)).contains("Add sasl.mechanism=");
    }

    @Test
    @ExtendWith(BrokerExtension.class)
    void aGroupWithAnotherAssignorSaysSo(Lab lab) {
        var group = lab.group("mixed");
        var consume = List.of(
                "consume",
                "--topic",
                lab.topic("mixed", 1),
                "--group",
                group,
                "--bootstrap-server",
                lab.clientSettings());
        lab.closeLater(Run.lab(
                consume, "--command-property partition.assignment.strategy=" + RoundRobinAssignor.class.getName()));
        lab.awaitGroup(group, 1, 1);

        assertThat(Run.lab(consume).fails(1)).contains("no assignor in common", "partition.assignment.strategy");
    }

    @Test
    @Tag("tools")
    void aSlowBrokerIsWaitedFor() {
        try (var broker = new FreezableBroker(folder.resolve("data"))) {
            broker.freeze();
            var run = Run.lab("topics --list --bootstrap-server", broker.clientSettings())
                    .awaitText("Still waiting");
            broker.thaw();
            run.exits(0);
        }
    }

    private Path file(Map<String, String> settings) throws IOException {
        return Files.write(
                folder.resolve("secure.properties"),
                settings.entrySet().stream().map(Object::toString).toList());
    }
}
