package kafkalab.client.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.NearestName;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PasteCommand;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes topics and looks at them. */
public final class Topics {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Admin admin;

    public Topics(Admin admin) {
        this.admin = admin;
    }

    /** Makes a topic with the cluster's own replication factor, and waits until its leaders serve it. */
    public void create(String topic, int partitions, Map<String, String> config) {
        var wanted = new NewTopic(topic, Optional.of(partitions), Optional.empty()).configs(config);
        Await.result(admin.createTopics(List.of(wanted)).all());
        awaitServed(topic, partitions);
    }

    /** Returns the topic's number of partitions, which is {@code partitions} if it had to be made. */
    public int createIfMissing(String topic, int partitions) {
        int existing = partitions(topic).size();
        if (existing > 0) {
            return existing;
        }
        try {
            create(topic, partitions, Map.of());
            Terminal.notice("Created topic " + topic + " with " + partitions
                    + (partitions == 1 ? " partition." : " partitions."));
        } catch (TopicExistsException madeBySomeoneElse) {
            awaitServed(topic, 1);
        }
        return partitions(topic).size();
    }

    public void grow(String topic, int partitions) {
        Await.result(admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all());
        awaitServed(topic, partitions);
    }

    /** Empty if there is no such topic. */
    public List<TopicPartition> partitions(String topic) {
        try {
            var description = Await.result(admin.describeTopics(List.of(topic)).allTopicNames())
                    .get(topic);
            return requireNonNull(description).partitions().stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
        } catch (UnknownTopicOrPartitionException e) {
            return List.of();
        }
    }

    /** For each partition, the offset that {@code spec} asks for, such as its first or its end. */
    public SortedMap<Integer, Long> offsets(String topic, OffsetSpec spec) {
        return offsets(partitions(topic), spec, IsolationLevel.READ_UNCOMMITTED);
    }

    /** With READ_COMMITTED, the end is where the oldest open transaction starts. */
    public SortedMap<Integer, Long> offsets(
            List<TopicPartition> ofOneTopic, OffsetSpec spec, IsolationLevel isolation) {
        var request = ofOneTopic.stream().collect(toMap(partition -> partition, partition -> spec));
        var offsets = new TreeMap<Integer, Long>();
        Await.result(admin.listOffsets(request, new ListOffsetsOptions(isolation))
                        .all())
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }

    /** A sentence that says the topic is missing, with the nearest name. Empty if it exists. */
    public Optional<String> absence(String topic) {
        if (!partitions(topic).isEmpty()) {
            return Optional.empty();
        }
        var near = NearestName.to(topic, Await.result(admin.listTopics().names()));
        return Optional.of("There is no topic " + topic + "."
                + near.map(name -> " Did you mean " + name + "?").orElse(""));
    }

    /** Refuses a topic that the cluster does not have. */
    public static void require(ClientSettings cluster, String topic) {
        try (var admin = cluster.admin()) {
            new Topics(admin).absence(topic).ifPresent(absent -> {
                throw new LabException(
                        absent,
                        "Name another with --topic, or make it:\n  "
                                + PasteCommand.of(cluster, "generate", "--format", "orders", "--topic", topic));
            });
        }
    }

    private void awaitServed(String topic, int partitions) {
        boolean served = Await.until(PATIENCE, () -> {
            try {
                return offsets(topic, OffsetSpec.latest()).size() >= partitions;
            } catch (UnknownTopicOrPartitionException notOnEveryBrokerYet) {
                return false;
            }
        });
        if (!served) {
            throw new LabException(
                    "Topic " + topic + " was made, but no broker serves it.", "Check the brokers' health.");
        }
    }
}
