package kafkalab.workshop.why;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import kafkalab.client.Await;
import kafkalab.client.Connection;
import kafkalab.client.ConnectionOptions;
import kafkalab.client.Failures;
import kafkalab.client.StartupCheck;
import kafkalab.client.Topics;
import kafkalab.course.view.Figures;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Say why a consumer gets nothing. It changes nothing.")
public final class WhyCommand implements Callable<Integer> {
    private static final String OFFSETS_TOPIC = "__consumer_offsets";
    private static final String OFFSETS_REPLICAS = "offsets.topic.replication.factor";

    @Option(names = "--topic", paramLabel = "NAME", required = true, description = "The topic that it should read.")
    private String topic = "";

    @Option(names = "--group", paramLabel = "NAME", description = "Its group.id.")
    private String group = "";

    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    @Override
    public Integer call() {
        var findings = findings(options.connection());
        System.out.println(findings.stream().map(Finding::toString).collect(joining("\n\n")));
        return findings.stream().anyMatch(Finding::isTrouble) ? 1 : 0;
    }

    private List<Finding> findings(Connection connection) {
        int brokers;
        try {
            brokers = StartupCheck.run(connection);
        } catch (RuntimeException e) {
            var message = String.valueOf(
                            Failures.explain(e).orElseThrow(() -> e).getMessage())
                    .split("\n", 2);
            return List.of(new Finding(
                    "No client can connect to " + connection + " with these settings.",
                    message[0],
                    message[1].replace('\n', ' ')));
        }
        var cures = new Cures(topic, group, connection);
        try (var admin =
                connection.withDefaults(Map.of("request.timeout.ms", "3500")).admin()) {
            var absence = new Topics(admin).absence(topic);
            if (absence.isPresent()) {
                return List.of(new Finding(
                        "The topic does not exist.",
                        absence.get(),
                        "Correct the name, or create it:\n" + cures.create()));
            }
            boolean groupsExist = hasOffsetsTopic(admin);
            var tooFew = groupsExist ? Optional.<Finding>empty() : tooFewBrokers(admin, brokers);
            if (tooFew.isPresent()) {
                return List.of(tooFew.get());
            }
            var diagnosis = new Diagnosis(
                    admin, () -> Snapshot.take(admin, topic, group, groupsExist && !group.isEmpty()), cures);
            return group.isEmpty() ? diagnosis.ofTheTopic() : diagnosis.ofTheGroup();
        }
    }

    private static boolean hasOffsetsTopic(Admin admin) {
        try {
            return !new Topics(admin).partitions(OFFSETS_TOPIC).isEmpty();
        } catch (AuthorizationException hostedClustersHideIt) {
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
                    .map(replicas -> new Finding(
                            "No group can work, because there are too few brokers to create " + OFFSETS_TOPIC + ".",
                            "It is to have " + replicas.value() + " replicas, and the cluster has "
                                    + Figures.count(brokers, "broker") + ". Producing works all the same.",
                            "Start more brokers, or restart this one with this line in server.properties, or this variable in Docker:\n"
                                    + OFFSETS_REPLICAS + "=" + brokers + "\nKAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR="
                                    + brokers));
        } catch (AuthorizationException mayNotLook) {
            return Optional.empty();
        }
    }
}
