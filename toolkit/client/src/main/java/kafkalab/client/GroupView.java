package kafkalab.client;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;

/** A consumer group at one moment, as its coordinator sees it. */
public record GroupView(String name, GroupState state, GroupType type, List<Member> members) {
    /** Its name is its {@code client.id}. The id is unique, and the broker's. */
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

    static GroupView of(ConsumerGroupDescription group) {
        var members = group.members().stream()
                .map(member -> new Member(
                        member.clientId(),
                        member.consumerId(),
                        member.host(),
                        member.assignment().topicPartitions()));
        return new GroupView(group.groupId(), group.groupState(), group.type(), members.toList());
    }

    static GroupView of(ShareGroupDescription group) {
        var members = group.members().stream()
                .map(member -> new Member(
                        member.clientId(),
                        member.consumerId(),
                        member.host(),
                        member.assignment().topicPartitions()));
        return new GroupView(group.groupId(), group.groupState(), GroupType.SHARE, members.toList());
    }

    public static GroupView absent(String name) {
        return new GroupView(name, GroupState.DEAD, GroupType.UNKNOWN, List.of());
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
