package kafkalab.client.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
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

    public List<GroupView.Member> members(String group) {
        return describe(group).members();
    }

    /** The group's committed offset for each partition of the topic that has one. */
    public SortedMap<Integer, Long> committed(String group, String topic) {
        var offsets = new TreeMap<Integer, Long>();
        committed(group).forEach((partition, offset) -> {
            if (partition.topic().equals(topic)) {
                offsets.put(partition.partition(), offset);
            }
        });
        return offsets;
    }

    public Map<TopicPartition, Long> committed(String group) {
        return Await.result(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).entrySet().stream()
                .filter(commit -> commit.getValue() != null)
                .collect(toMap(Map.Entry::getKey, commit -> commit.getValue().offset()));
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
