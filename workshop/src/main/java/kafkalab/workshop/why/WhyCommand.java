package kafkalab.workshop.why;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.ProgressLine;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.ClusterReader;
import kafkalab.client.cluster.ClusterSnapshot;
import kafkalab.client.cluster.GroupStatus;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Say why a consumer gets nothing, or falls behind. It changes nothing.")
public final class WhyCommand implements Callable<Integer> {
    /** With the start and the end of the process, that makes 15 s. */
    private static final Duration DEADLINE = Duration.ofMillis(13_500);

    private static final Finding TOO_SLOW = Finding.trouble(
                    "The cluster answers too slowly to tell more.",
                    "The time was up before it had been seen often enough.")
            .oneOf(
                    List.of(
                            "A broker is frozen or overloaded, or cannot be reached from here. --verbose shows which calls wait.",
                            "What listens there is not Kafka, or wants another security.protocol. Then no other command works either."));

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(150);
    private static final String OFFSETS_REPLICAS = "offsets.topic.replication.factor";

    @Option(names = "--topic", paramLabel = "NAME", required = true, description = "The topic that it should read.")
    private String topic = "";

    @Option(names = "--group", paramLabel = "NAME", description = "Its group.id.")
    private String group = "";

    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    /** The answer so far. */
    private volatile String overview = "";

    private volatile List<Finding> findings = List.of(TOO_SLOW);

    @Override
    public Integer call() {
        LabException.require(!topic.isEmpty(), "--topic needs a name.", "lab why");
        var settings = options.clientSettings();
        long start = Await.now();
        try (var progress =
                new ProgressLine(() -> "Watching, for up to 15 s: " + Figures.seconds(Await.now() - start))) {
            // On a thread of its own, so that no call to a silent broker can outlast the deadline.
            Await.result(CompletableFuture.runAsync(() -> examine(settings), task -> new Thread(task).start())
                    .completeOnTimeout(null, DEADLINE.toMillis(), TimeUnit.MILLISECONDS));
        }
        var found = findings;
        Terminal.say(overview + found.stream().map(Finding::toString).collect(joining("\n\n")));
        return found.stream().anyMatch(Finding::isTrouble) ? 1 : 0;
    }

    private void examine(ClientSettings settings) {
        int brokers;
        try {
            brokers = StartupCheck.run(settings);
        } catch (RuntimeException e) {
            findings = List.of(Finding.of("No client can connect to " + settings + " with these settings.", e));
            return;
        }
        var admin = settings.with("default.api.timeout.ms", 3000).admin();
        try (var peek = new Peek(settings)) {
            var clues = new Clues(admin);
            // A question about a group would make a broker that has none create its offsets topic.
            boolean groupsExist = hasOffsetsTopic(admin) || !clues.groups().isEmpty();
            var tooFew = groupsExist ? Optional.<Finding>empty() : tooFewBrokers(admin, brokers);
            if (tooFew.isPresent()) {
                findings = List.of(tooFew.get());
                return;
            }
            var reader = new ClusterReader(admin);
            var diagnosis = new Diagnosis(new GroupHistory(), clues, new Cures(topic, group, settings));
            watch(
                    diagnosis,
                    peek,
                    () -> groupsExist && !group.isEmpty() ? reader.look(topic, List.of(group)) : withoutGroup(reader));
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private ClusterSnapshot withoutGroup(ClusterReader reader) {
        var look = reader.look(topic, List.of());
        return new ClusterSnapshot(look.millis(), look.topic(), List.of(GroupStatus.absent(group)));
    }

    /** Looks again and again, until every finding can be believed. */
    private void watch(Diagnosis diagnosis, Peek peek, Supplier<ClusterSnapshot> look) {
        var watch = diagnosis.watch();
        while (true) {
            watch.add(look.get());
            if (!group.isEmpty()) {
                peek.into(topic, watch.trails(PartitionHistory::needsPeek));
            }
            var all = group.isEmpty() ? diagnosis.ofTheTopic() : diagnosis.ofTheGroup();
            var ripe = all.stream()
                    .filter(finding -> finding.ripeAt() <= watch.elapsed())
                    .toList();
            boolean settled = ripe.size() == all.size();

            overview = watch.topic().partitions().isEmpty()
                    ? ""
                    : (group.isEmpty() ? Overview.ofTheTopic(watch) : Overview.ofTheGroup(watch)) + "\n\n";
            findings = settled || watch.elapsed() >= GroupHistory.ONE_COMMIT
                    ? all
                    : Stream.concat(ripe.stream(), Stream.of(TOO_SLOW)).toList();
            if (settled || watch.elapsed() >= GroupHistory.LIMIT) {
                return;
            }
            Await.pause(BETWEEN_LOOKS);
        }
    }

    private static boolean hasOffsetsTopic(Admin admin) {
        try {
            return !new Topics(admin).partitions(Clues.OFFSETS_TOPIC).isEmpty();
        } catch (AuthorizationException | RetriableException unknown) { // Hosted clusters hide it.
            return true;
        }
    }

    private static Optional<Finding> tooFewBrokers(Admin admin, int brokers) {
        var broker = new ConfigResource(
                ConfigResource.Type.BROKER,
                Await.result(admin.describeCluster().nodes()).iterator().next().idString());
        try {
            var config = requireNonNull(
                    Await.result(admin.describeConfigs(List.of(broker)).all()).get(broker));
            return Optional.ofNullable(config.get(OFFSETS_REPLICAS))
                    .filter(replicas -> Integer.parseInt(replicas.value()) > brokers)
                    .map(replicas -> Finding.trouble(
                                    "No group can work, because there are too few brokers to create "
                                            + Clues.OFFSETS_TOPIC + ".",
                                    "It is to have " + replicas.value() + " replicas, and the cluster has "
                                            + Figures.count(brokers, "broker") + ". Producing works all the same.")
                            .then(
                                    "Start more brokers, or restart this one with this line in server.properties, or this variable in Docker:",
                                    OFFSETS_REPLICAS + "=" + brokers,
                                    "KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR=" + brokers));
        } catch (AuthorizationException | RetriableException unknown) {
            return Optional.empty();
        }
    }
}
