package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import kafkalab.client.cli.Figures;
import kafkalab.client.cluster.ClusterSnapshot;
import kafkalab.client.cluster.GroupChanges;
import kafkalab.client.cluster.GroupStatus;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.cluster.PartitionProgress;
import kafkalab.client.cluster.TopicView;

/** A topic and a group over time. All moments are in milliseconds since the first look. */
final class GroupHistory {
    /** Enough for a case in which nothing is under way. */
    static final long PLAIN = 800;
    /** Enough for what passes by itself, such as the election of a leader. */
    static final long BRIEF = 3000;
    /** Auto commit and the consumer protocol's heartbeats both come every 5 s by default. */
    static final long ONE_COMMIT = 6500;
    /** Two of either. */
    static final long LIMIT = 12_000;

    private final List<ClusterSnapshot> looks = new ArrayList<>();
    private final SortedMap<Integer, PartitionHistory> trails = new TreeMap<>();
    private final GroupChanges differences = new GroupChanges();
    private final List<GroupChanges.Change> changes = new ArrayList<>();

    /** The look has one group, which is absent if none was asked about. */
    void add(ClusterSnapshot look) {
        looks.add(look);
        changes.addAll(differences.next(look.groups()));
        for (var place : group().places(look.topic())) {
            if (place.partition().isKnown() && place.standing() != PartitionProgress.Standing.UNKNOWN) {
                trails.computeIfAbsent(place.number(), first -> new PartitionHistory())
                        .add(elapsed(), place);
            }
        }
    }

    private ClusterSnapshot now() {
        return looks.get(looks.size() - 1);
    }

    long elapsed() {
        return now().millis() - looks.get(0).millis();
    }

    String duration() {
        return Figures.seconds(elapsed());
    }

    TopicView topic() {
        return now().topic();
    }

    GroupStatus group() {
        return now().groups().get(0);
    }

    /** Those of the partitions that were known in the last look. */
    List<PartitionHistory> trails() {
        return trails.values().stream()
                .filter(trail -> trail.now().millis() == elapsed())
                .toList();
    }

    List<PartitionHistory> trails(Predicate<PartitionHistory> wanted) {
        return trails().stream().filter(wanted).toList();
    }

    /** Since when this has been true without a break. */
    long since(Predicate<ClusterSnapshot> condition) {
        int start = looks.size() - 1;
        while (start > 0 && condition.test(looks.get(start - 1))) {
            start--;
        }
        return looks.get(start).millis() - looks.get(0).millis();
    }

    /** Since when the group's members, their partitions and its state have been what they are now. */
    long unchangedSince() {
        return since(look -> look.groups().get(0).view().equals(group().view()));
    }

    boolean sawMembers() {
        return looks.stream()
                .anyMatch(look -> !look.groups().get(0).view().members().isEmpty());
    }

    boolean sawCommits() {
        return !trails(trail -> !trail.moves().isEmpty()).isEmpty();
    }

    List<GroupView.Member> members(GroupChanges.Kind whoHave) {
        return changes.stream()
                .filter(change -> change.kind() == whoHave)
                .flatMap(change -> change.member().stream())
                .toList();
    }
}
