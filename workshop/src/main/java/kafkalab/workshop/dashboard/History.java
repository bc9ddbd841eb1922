package kafkalab.workshop.dashboard;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import kafkalab.client.cluster.GroupChanges;
import kafkalab.client.cluster.GroupStatus;

/** The latest joins, leaves and rebalances. */
final class History {
    private static final int KEPT = 200;

    record Happening(long number, long at, String group, String kind, String member) {}

    private final Deque<Happening> happenings = new ArrayDeque<>();
    private GroupChanges changes = new GroupChanges();
    private long count;

    synchronized void update(List<GroupStatus> groups, Labels labels) {
        var found = changes.next(groups);
        // One who leaves is named before its label is freed, and one who joins may then take that label.
        found.stream().filter(History::isLeave).forEach(change -> add(change, labels));
        labels.keepOnly(groups);
        found.stream().filter(change -> !isLeave(change)).forEach(change -> add(change, labels));
    }

    private static boolean isLeave(GroupChanges.Change change) {
        return change.kind() == GroupChanges.Kind.LEFT;
    }

    /** What happens while nobody looks has no known time, so it is left out. */
    synchronized void pause() {
        changes = new GroupChanges();
    }

    synchronized List<Happening> happenings() {
        return List.copyOf(happenings);
    }

    private void add(GroupChanges.Change change, Labels labels) {
        happenings.add(new Happening(
                ++count,
                System.currentTimeMillis(),
                change.group(),
                change.kind().name().toLowerCase(Locale.ROOT),
                change.member().map(member -> labels.of(change.group(), member)).orElse("")));
        if (happenings.size() > KEPT) {
            happenings.removeFirst();
        }
    }
}
