package kafkalab.client.cluster;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ClassicGroupDescription;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.clients.admin.StreamsGroupDescription;
import org.apache.kafka.clients.admin.StreamsGroupMemberDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;

/**
 * A group at one moment, as its coordinator sees it.
 *
 * @param protocol what its members agree on: consumer, share, streams, or another program's, such as connect
 * @param assignor empty while the group has none, or does not tell
 * @param epoch rises with every rebalance. A classic group does not tell it.
 */
public record GroupView(
        String name,
        GroupState state,
        GroupType type,
        String protocol,
        String assignor,
        Optional<Integer> epoch,
        List<Member> members) {
    /** Its name is its {@code client.id}. The id is unique. During a rebalance, what it owns may be out of date. */
    public record Member(String name, String id, String host, Set<TopicPartition> owned) {
        public List<Integer> partitions() {
            return owned.stream().map(TopicPartition::partition).sorted().toList();
        }
    }

    public GroupView {
        members = members.stream()
                .sorted(Comparator.comparing(Member::name).thenComparing(Member::id))
                .toList();
    }

    public static GroupView of(ConsumerGroupDescription group) {
        return new GroupView(
                group.groupId(),
                group.groupState(),
                group.type(),
                "consumer",
                group.partitionAssignor(),
                group.groupEpoch(),
                group.members().stream().map(GroupView::memberOf).toList());
    }

    /** For a classic group that is not of consumers. */
    public static GroupView of(ClassicGroupDescription group) {
        return new GroupView(
                group.groupId(),
                GroupState.parse(group.state().toString()),
                GroupType.CLASSIC,
                group.protocol(),
                "",
                Optional.empty(),
                group.members().stream().map(GroupView::memberOf).toList());
    }

    private static Member memberOf(MemberDescription member) {
        return new Member(
                member.clientId(),
                member.consumerId(),
                member.host(),
                member.assignment().topicPartitions());
    }

    public static GroupView of(ShareGroupDescription group) {
        var members = group.members().stream()
                .map(member -> new Member(
                        member.clientId(),
                        member.consumerId(),
                        member.host(),
                        member.assignment().topicPartitions()));
        return new GroupView(
                group.groupId(),
                group.groupState(),
                GroupType.SHARE,
                "share",
                "",
                Optional.of(group.groupEpoch()),
                members.toList());
    }

    public static GroupView of(StreamsGroupDescription group) {
        var members = group.members().stream()
                .map(member ->
                        new Member(member.clientId(), member.memberId(), member.clientHost(), inputs(group, member)));
        return new GroupView(
                group.groupId(),
                group.groupState(),
                GroupType.STREAMS,
                "streams",
                group.assignorName().orElse(""),
                Optional.of(group.groupEpoch()),
                members.toList());
    }

    /** A Streams member owns tasks. Each reads one partition of every topic that its subtopology reads. */
    private static Set<TopicPartition> inputs(StreamsGroupDescription group, StreamsGroupMemberDescription member) {
        var inputs = new HashSet<TopicPartition>();
        for (var tasks : member.assignment().activeTasks()) {
            group.subtopologies().stream()
                    .filter(part -> part.subtopologyId().equals(tasks.subtopologyId()))
                    .flatMap(part -> Stream.concat(
                            part.sourceTopics().stream(), part.repartitionSourceTopics().keySet().stream()))
                    .forEach(topic ->
                            tasks.partitions().forEach(number -> inputs.add(new TopicPartition(topic, number))));
        }
        return inputs;
    }

    public static GroupView absent(String name) {
        return without(name, GroupState.DEAD);
    }

    /** A group that could not be looked at. It may well have members. */
    public static GroupView unknown(String name) {
        return without(name, GroupState.UNKNOWN);
    }

    private static GroupView without(String name, GroupState state) {
        return new GroupView(name, state, GroupType.UNKNOWN, "", "", Optional.empty(), List.of());
    }

    public boolean isKnown() {
        return state != GroupState.UNKNOWN;
    }

    public boolean exists() {
        return isKnown() && state != GroupState.DEAD;
    }

    public boolean isStable() {
        return state == GroupState.STABLE;
    }

    public boolean isRebalancing() {
        return !isStable() && !members.isEmpty();
    }

    public List<TopicPartition> owned() {
        return members.stream().flatMap(member -> member.owned().stream()).toList();
    }

    public Optional<Member> member(String memberName) {
        return members.stream()
                .filter(member -> member.name().equals(memberName))
                .findFirst();
    }

    @Override
    public String toString() {
        return state + " "
                + members.stream()
                        .map(member -> member.name() + member.partitions())
                        .toList();
    }
}
