package kafkalab.client;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Looks at consumer groups from outside, through the Admin API. */
public final class Groups {
    private final Admin admin;

    public Groups(Admin admin) {
        this.admin = admin;
    }

    /** A group that does not exist is dead, and has no members. */
    public GroupView describe(String group) {
        return describe(List.of(group)).get(0);
    }

    public List<GroupView> describe(List<String> groups) {
        var answers = admin.describeConsumerGroups(groups).describedGroups();
        return groups.stream()
                .map(group -> {
                    try {
                        return GroupView.of(Await.result(requireNonNull(answers.get(group))));
                    } catch (GroupIdNotFoundException e) {
                        return GroupView.absent(group);
                    }
                })
                .toList();
    }

    /**
     * The partitions among these whose offset an open transaction is about to change. No member can start
     * in one. Asked for stable offsets, the Admin client leaves them out.
     */
    public Set<TopicPartition> heldByTransaction(String group, Set<TopicPartition> asked, Duration patience) {
        var answer = admin.listConsumerGroupOffsets(
                Map.of(group, new ListConsumerGroupOffsetsSpec().topicPartitions(asked)),
                new ListConsumerGroupOffsetsOptions().requireStable(true).timeoutMs((int) patience.toMillis()));
        var held = new HashSet<>(asked);
        held.removeAll(Await.result(answer.partitionsToOffsetAndMetadata(group)).keySet());
        return held;
    }

    /** Every consumer group and share group, by name. Unlike a question about one group, this creates no offsets topic. */
    public List<GroupView> describeAll() {
        var listed = Await.result(admin.listGroups().all());
        var consumers = listed.stream()
                .filter(group -> List.of("consumer", "").contains(group.protocol()))
                .map(GroupListing::groupId)
                .toList();
        var shares = listed.stream()
                .filter(group -> group.type().equals(Optional.of(GroupType.SHARE)))
                .map(GroupListing::groupId)
                .toList();
        return Stream.concat(
                        describe(consumers).stream(),
                        Await.result(admin.describeShareGroups(shares).all()).values().stream()
                                .map(GroupView::of))
                .sorted(Comparator.comparing(GroupView::name))
                .toList();
    }

    public List<GroupView.Member> members(String group) {
        return describe(group).members();
    }

    /** The group's committed offset for each partition of the topic that has one. */
    public SortedMap<Integer, Long> committed(String group, String topic) {
        return inTopic(topic, committed(group));
    }

    public static SortedMap<Integer, Long> inTopic(String topic, Map<TopicPartition, Long> commits) {
        var offsets = new TreeMap<Integer, Long>();
        commits.forEach((partition, offset) -> {
            if (partition.topic().equals(topic)) {
                offsets.put(partition.partition(), offset);
            }
        });
        return offsets;
    }

    public Map<TopicPartition, Long> committed(String group) {
        return committed(List.of(group)).getOrDefault(group, Map.of());
    }

    public Map<String, Map<TopicPartition, Long>> committed(List<String> groups) {
        var answers = admin.listConsumerGroupOffsets(
                groups.stream().collect(toMap(group -> group, group -> new ListConsumerGroupOffsetsSpec())));
        return groups.stream()
                .collect(toMap(
                        group -> group,
                        group -> Await.result(answers.partitionsToOffsetAndMetadata(group)).entrySet().stream()
                                .filter(commit -> commit.getValue() != null)
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        commit -> commit.getValue().offset()))));
    }

    /** How far the commits are behind the topic's end. A partition without a commit counts from 0. */
    public long lag(String group, String topic) {
        var committed = committed(group, topic);
        return new Topics(admin)
                .offsets(topic, OffsetSpec.latest()).entrySet().stream()
                        .mapToLong(end -> end.getValue() - committed.getOrDefault(end.getKey(), 0L))
                        .sum();
    }

    /** Commits for a group that has no members. */
    public void commit(String group, String topic, Map<Integer, Long> offsets) {
        var commits = new HashMap<TopicPartition, OffsetAndMetadata>();
        offsets.forEach((partition, offset) ->
                commits.put(new TopicPartition(topic, partition), new OffsetAndMetadata(offset)));
        Await.result(admin.alterConsumerGroupOffsets(group, commits).all());
    }

    /** Removes every member now. The broker would wait for the session of a dead one to run out. */
    public void evictAll(String group) {
        try {
            if (!members(group).isEmpty()) {
                Await.result(admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                        .all());
            }
        } catch (KafkaException | IllegalArgumentException e) {
            if (!members(group).isEmpty()) { // Otherwise the last one has just left by itself.
                throw e;
            }
        }
    }
}
