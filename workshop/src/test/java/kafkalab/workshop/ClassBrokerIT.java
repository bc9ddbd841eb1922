package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Function;
import kafkalab.broker.ClassroomListener;
import kafkalab.broker.Ports;
import kafkalab.client.cluster.Groups;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PropertiesFile;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import kafkalab.group.GroupMember;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A shared broker, on a loopback address that is not the teacher's own. */
@EnabledOnOs(OS.LINUX)
class ClassBrokerIT {
    private static final String ROOM = "127.0.0.2";
    private static final int PORT = Ports.freeInARow(2);

    @TempDir
    static Path data;

    private static Run broker;
    private static Path file;
    private static ClientSettings learner;

    private static Run start() {
        return Run.lab("broker --share " + ROOM + " --port", PORT, "--data", data)
                .awaitText("ready");
    }

    @BeforeAll
    static void share() {
        broker = start();
        file = ClassroomListener.handOutIn(data);
        learner = new ClientSettings(PropertiesFile.read(file));
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void onlyTheSharedListenerIsOnTheRoomsAddressAndThePasswordIsNotPrinted() throws IOException {
        assertThat(Sockets.listeningHosts(broker.handle())).containsExactlyInAnyOrder("127.0.0.1", "127.0.0.1", ROOM);
        assertThat(broker.out() + broker.err())
                .contains(file.toString())
                .doesNotContain(learner.get("sasl.jaas.config").orElseThrow().replaceAll(".*password=\"|\";", ""));
    }

    @Test
    @Tag("tools")
    void theFileIsAllThatALearnerNeedsEvenAfterARestart() throws IOException {
        var handedOut = Files.copy(file, data.resolve("handed-out"));
        broker.interrupt();
        broker = start();

        assertThat(Run.lab("doctor --command-config", handedOut)
                        .awaitText("Round trip")
                        .out())
                .contains("[ok] Round trip");
        Run.lab("generate --format orders --topic shop --command-config", handedOut)
                .exits(0);
        try (var ada = Run.lab("run TransactionalTransformer --topic shop --name ada --command-config", handedOut)
                .awaitText("ada reads partition 0")) {
            assertThat(Run.lab(
                                    "consume --topic shop-invoices --from-beginning --max-messages 10 --group g --name ben --command-config",
                                    handedOut)
                            .exits(0)
                            .out())
                    .hasLineCount(10);
            assertThat(Run.lab("groups --describe --group transactional-transformer --command-config", handedOut)
                            .exits(0)
                            .out())
                    .contains("ada");
        }
    }

    @Test
    @Tag("tools")
    void thirtyMembersJoinOneGroupAtOnce() {
        var report = new Report(System.out);
        try (var lab = new Lab(LessonCluster.on(learner, true), Protocol.CLASSIC, report)) {
            var topic = lab.topic("room", 30);
            var tally = Generator.fill(learner, topic, Feed.ORDERS, 300);
            for (int seat = 1; seat <= 30; seat++) {
                var settings = learner.with(
                        Map.of("group.id", "room", "client.id", "seat-" + seat, "heartbeat.interval.ms", "500"));
                var member = new GroupMember(settings.properties(), topic, tally::handled, change -> {});
                lab.start(member, member::shutdown);
            }
            assertThat(lab.awaitGroup("room", 30, 30).member("seat-17")).isPresent();
            lab.await("every record", () -> tally.missing().isEmpty());
        }
    }

    @Test
    void theLoginCanChangeNoSettingAndDeleteNothing() {
        try (var admin = learner.admin()) {
            new Topics(admin).create("precious", 1, Map.of());
            new Groups(admin).commit("keeper", "precious", Map.of(0, 0L));
            var partition = new TopicPartition("precious", 0);
            Function<String, List<AlterConfigOp>> set =
                    name -> List.of(new AlterConfigOp(new ConfigEntry(name, "1"), AlterConfigOp.OpType.SET));

            assertThat(List.<Future<?>>of(
                            admin.deleteTopics(List.of("precious")).all(),
                            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(0)))
                                    .all(),
                            admin.deleteConsumerGroups(List.of("keeper")).all(),
                            admin.deleteConsumerGroupOffsets("keeper", Set.of(partition))
                                    .all(),
                            admin.incrementalAlterConfigs(Map.of(
                                            new ConfigResource(ConfigResource.Type.TOPIC, "precious"),
                                            set.apply("retention.ms")))
                                    .all(),
                            admin.incrementalAlterConfigs(Map.of(
                                            new ConfigResource(ConfigResource.Type.BROKER, "1"),
                                            set.apply("log.retention.ms")))
                                    .all(),
                            admin.deleteAcls(List.of(AclBindingFilter.ANY)).all()))
                    .allSatisfy(attempt ->
                            assertThatThrownBy(attempt::get).hasCauseInstanceOf(AuthorizationException.class));
        }
    }

    @Test
    void aStepRunsAndNamesWhatItMayNotDelete() {
        assertThat(Run.lab("lesson basic resume --command-config", file)
                        .exits(0)
                        .err())
                .contains("would not delete", "group lab-billing-", "topic lab-resume-");
    }

    @Test
    void aWrongPasswordAndNoneAreRefused() throws IOException {
        var text = Files.readString(file);
        var wrong = Files.writeString(data.resolve("wrong"), text.replace("password=\"", "password=\"x"));
        assertThat(Run.lab("doctor --command-config", wrong).exits(1).out())
                .contains("[NOT OK] Round trip", "refused the login");
        var none = Files.writeString(data.resolve("none"), text.replace("=SASL_SSL", "=SSL"));
        assertThat(Run.lab("topics --list --command-config", none).fails(1)).contains("login");
        assertThat(Run.lab("topics --list --bootstrap-server", learner).fails(1))
                .contains("speaks TLS");
    }

    @Test
    void anAddressThatMeansEveryNetworkIsRefused() {
        assertThat(Run.lab("broker --share 0.0.0.0 --port", Ports.free(), "--data", data.resolve("other"))
                        .fails(1))
                .contains("not an address of this machine");
    }
}
