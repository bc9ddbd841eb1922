package kafkalab.workshop.why;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import kafkalab.client.GroupView;
import kafkalab.client.Groups;
import kafkalab.client.Topics;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;

/** A topic, and one group's place in it, at one moment. */
record Snapshot(
        String topic,
        SortedMap<Integer, Long> firsts,
        SortedMap<Integer, Long> ends,
        SortedMap<Integer, Long> stableEnds,
        GroupView group,
        SortedMap<Integer, Long> committed) {
    /** Asking about a group makes the broker create its offsets topic, so it asks only if {@code groupsExist}. */
    static Snapshot take(Admin admin, String topic, String group, boolean groupsExist) {
        var topics = new Topics(admin);
        var groups = new Groups(admin);
        var partitions = topics.partitions(topic);
        return new Snapshot(
                topic,
                topics.offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED),
                topics.offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED),
                topics.offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED),
                groupsExist ? groups.describe(group) : GroupView.absent(group),
                groupsExist ? groups.committed(group, topic) : new TreeMap<>());
    }

    long first(int partition) {
        return firsts.getOrDefault(partition, 0L);
    }

    long end(int partition) {
        return ends.getOrDefault(partition, 0L);
    }

    long stableEnd(int partition) {
        return stableEnds.getOrDefault(partition, 0L);
    }

    /** A partition without a commit counts from its first offset. */
    long place(int partition) {
        return committed.getOrDefault(partition, first(partition));
    }

    long size() {
        return ends.keySet().stream()
                .mapToLong(partition -> end(partition) - first(partition))
                .sum();
    }

    long lag() {
        return ends.keySet().stream()
                .mapToLong(partition -> Math.max(0, end(partition) - place(partition)))
                .sum();
    }

    List<Integer> partitions(IntPredicate wanted) {
        return ends.keySet().stream().filter(wanted::test).toList();
    }

    /** The partitions in which one transaction has been open from then until now. */
    List<Integer> heldSince(Snapshot then) {
        return partitions(each -> then.stableEnd(each) < then.end(each) && stableEnd(each) == then.stableEnd(each));
    }

    /** The partitions that had lag then, and whose commit has not moved since. */
    List<Integer> stuckSince(Snapshot then) {
        return partitions(each -> then.place(each) < then.stableEnd(each) && place(each) == then.place(each));
    }
}
