package kafkalab.client.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Looks at a cluster from outside, for lab why and the dashboard. It joins no group and changes nothing.
 * What it cannot read is unknown, and spoils nothing else.
 */
public final class ClusterReader {
    private final Admin admin;
    private final GroupReader groups;

    /** A look waits for the Admin client's timeout wherever a broker is silent, so keep that short. */
    public ClusterReader(Admin admin) {
        this.admin = admin;
        this.groups = new GroupReader(admin);
    }

    /** The topic, and these groups in this order, whether they exist or not. */
    public ClusterSnapshot look(String topic, List<String> groupNames) {
        return look(topic, () -> groups.read(groupNames));
    }

    /**
     * The topic, which may be "", and every group that this login may list. A group whose coordinator is
     * away is not listed, so name those that were there before.
     */
    public ClusterSnapshot lookAtAll(String topic, Collection<String> seenBefore) {
        return look(topic, () -> groups.readAll(seenBefore));
    }

    /**
     * Offsets only rise, so the order matters. With the first offsets read before the commits and the ends
     * after them, a commit that is in the log is always seen to be.
     */
    private ClusterSnapshot look(String topic, Supplier<List<GroupStatus>> readGroups) {
        TopicDescription description;
        try {
            if (topic.isEmpty()) {
                return withoutTopic(topic, Optional.empty(), readGroups);
            }
            description = requireNonNull(
                    Await.result(admin.describeTopics(List.of(topic)).allTopicNames())
                            .get(topic));
        } catch (UnknownTopicOrPartitionException absent) {
            return withoutTopic(topic, Optional.empty(), readGroups);
        } catch (InterruptException e) {
            throw e;
        } catch (KafkaException e) {
            return withoutTopic(topic, Optional.of(e), readGroups);
        }
        var led = description.partitions().stream()
                .filter(partition -> leader(partition).isPresent())
                .map(TopicPartitionInfo::partition)
                .toList();
        var firsts = offsets(topic, led, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
        var statuses = readGroups.get();
        var stableEnds = offsets(topic, firsts.keySet(), OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
        var ends = offsets(topic, stableEnds.keySet(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);

        var partitions = description.partitions().stream()
                .map(partition -> new PartitionView(
                        partition.partition(),
                        leader(partition),
                        partition.replicas().stream().map(Node::id).toList(),
                        offset(firsts, partition),
                        offset(stableEnds, partition),
                        offset(ends, partition)))
                .toList();
        return new ClusterSnapshot(
                now(), new TopicView(topic, description.topicId().toString(), partitions, Optional.empty()), statuses);
    }

    private static ClusterSnapshot withoutTopic(
            String topic, Optional<KafkaException> failure, Supplier<List<GroupStatus>> readGroups) {
        var statuses = readGroups.get();
        return new ClusterSnapshot(now(), new TopicView(topic, "", List.of(), failure), statuses);
    }

    /** Leaves out the partitions whose leader gave no answer. */
    private Map<Integer, Long> offsets(
            String topic, Collection<Integer> numbers, OffsetSpec spec, IsolationLevel isolation) {
        var request = numbers.stream().collect(toMap(number -> new TopicPartition(topic, number), number -> spec));
        var answers = admin.listOffsets(request, new ListOffsetsOptions(isolation));
        var offsets = new HashMap<Integer, Long>();
        for (var partition : request.keySet()) {
            AdminAnswer.of(answers.partitionResult(partition))
                    .value()
                    .filter(found -> found.offset() >= 0)
                    .ifPresent(found -> offsets.put(partition.partition(), found.offset()));
        }
        return offsets;
    }

    private static OptionalLong offset(Map<Integer, Long> offsets, TopicPartitionInfo partition) {
        var offset = offsets.get(partition.partition());
        return offset == null ? OptionalLong.empty() : OptionalLong.of(offset);
    }

    private static OptionalInt leader(TopicPartitionInfo partition) {
        var leader = partition.leader();
        return leader == null || leader.id() < 0 ? OptionalInt.empty() : OptionalInt.of(leader.id());
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }
}
