package kafkalab.seek;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Moves a group's commits in one topic to a point in time, with no change to its consumers.
 *
 * <p>The broker refuses this while the group has members, and then nothing is changed.
 */
public final class GroupRewinder {
    private GroupRewinder() {}

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        settings.putAll(overrides);
        return settings;
    }

    /** Returns the new commits. A partition with nothing that late gets its end. */
    public static Map<TopicPartition, OffsetAndMetadata> rewind(Admin admin, String group, String topic, Instant time)
            throws ExecutionException, InterruptedException {
        var description = requireNonNull(
                admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic));
        var partitions = description.partitions().stream()
                .map(info -> new TopicPartition(topic, info.partition()))
                .toList();
        var ends = find(admin, partitions, OffsetSpec.latest());
        var found = find(admin, partitions, OffsetSpec.forTimestamp(time.toEpochMilli()));

        var commits = new HashMap<>(ends);
        commits.putAll(found);
        admin.alterConsumerGroupOffsets(group, commits).all().get();
        return commits;
    }

    private static Map<TopicPartition, OffsetAndMetadata> find(
            Admin admin, List<TopicPartition> partitions, OffsetSpec spec)
            throws ExecutionException, InterruptedException {
        var answers = admin.listOffsets(partitions.stream().collect(toMap(each -> each, each -> spec)))
                .all()
                .get();
        return answers.entrySet().stream()
                .filter(answer -> answer.getValue().offset() >= 0) // Here "nothing that late" is -1, not null.
                .collect(toMap(Map.Entry::getKey, answer -> asCommit(answer.getValue())));
    }

    /** The leader epoch lets the group notice if a new leader has cut the log short. */
    private static OffsetAndMetadata asCommit(ListOffsetsResultInfo found) {
        return new OffsetAndMetadata(found.offset(), found.leaderEpoch(), "");
    }

    /** Moves the group "replay" to the beginning of "orders". The broker's address is an optional argument. */
    public static void main(String[] args) throws ExecutionException, InterruptedException {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        try (var admin = Admin.create(settings(overrides))) {
            rewind(admin, "replay", "orders", Instant.EPOCH)
                    .forEach((partition, commit) ->
                            System.out.println("partition " + partition.partition() + ", offset " + commit.offset()));
        }
    }
}
