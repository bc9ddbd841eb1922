package kafkalab.client.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * A group with its commits in every topic. For a share group, a commit is its start offset: all before
 * it is done.
 *
 * @param shareLags what the broker counts as a share group's lag
 * @param failure why the group or its commits are unknown
 */
public record GroupStatus(
        GroupView view,
        Map<TopicPartition, Long> commits,
        Map<TopicPartition, Long> shareLags,
        Optional<KafkaException> failure) {
    public static GroupStatus absent(String name) {
        return new GroupStatus(GroupView.absent(name), Map.of(), Map.of(), Optional.empty());
    }

    static GroupStatus unknown(GroupView view, KafkaException failure) {
        return new GroupStatus(view, Map.of(), Map.of(), Optional.of(failure));
    }

    public String name() {
        return view.name();
    }

    public boolean isShare() {
        return view.type() == GroupType.SHARE;
    }

    /** The topics that its members own partitions of. */
    public List<String> topicsRead() {
        return view.owned().stream()
                .map(TopicPartition::topic)
                .distinct()
                .sorted()
                .toList();
    }

    /** Where it stands in each partition of the topic. */
    public List<PartitionProgress> places(TopicView topic) {
        var owners = new HashMap<TopicPartition, List<GroupView.Member>>();
        for (var member : view.members()) {
            member.owned()
                    .forEach(owned -> owners.computeIfAbsent(owned, first -> new ArrayList<>())
                            .add(member));
        }
        return topic.partitions().stream()
                .map(partition -> {
                    var key = new TopicPartition(topic.name(), partition.number());
                    return place(partition, owners.getOrDefault(key, List.of()), key);
                })
                .toList();
    }

    private PartitionProgress place(PartitionView partition, List<GroupView.Member> owners, TopicPartition key) {
        var committed = commits.get(key);
        if (committed == null) {
            var standing =
                    failure.isPresent() ? PartitionProgress.Standing.UNKNOWN : PartitionProgress.Standing.NO_COMMIT;
            return new PartitionProgress(partition, owners, standing, OptionalLong.empty(), OptionalLong.empty());
        }
        var commit = OptionalLong.of(committed);
        if (!partition.isKnown()) {
            return new PartitionProgress(
                    partition, owners, PartitionProgress.Standing.UNKNOWN, commit, OptionalLong.empty());
        }
        long first = partition.first().orElseThrow();
        long end = partition.end().orElseThrow();
        if (committed > end) {
            return new PartitionProgress(
                    partition, owners, PartitionProgress.Standing.BEYOND_END, commit, OptionalLong.empty());
        } else if (committed < first && !isShare()) { // The broker moves a share group along by itself.
            return new PartitionProgress(
                    partition, owners, PartitionProgress.Standing.PASSED_BY_RETENTION, commit, OptionalLong.empty());
        }
        long offsetsLeft = end - Math.max(first, committed);
        long lag = Math.min(offsetsLeft, shareLags.getOrDefault(key, offsetsLeft));
        return new PartitionProgress(
                partition, owners, PartitionProgress.Standing.IN_LOG, commit, OptionalLong.of(lag));
    }
}
