package kafkalab.workshop.dashboard;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.client.GroupView;
import org.jspecify.annotations.Nullable;

/** The latest joins, leaves and rebalances, found by comparing each look at the groups with the one before. */
final class History {
    private static final int KEPT = 200;

    private final Deque<Picture.Happening> happenings = new ArrayDeque<>();
    private @Nullable Map<String, GroupView> before;
    private long count;

    List<Picture.Happening> update(List<GroupView> groups) {
        var now = groups.stream().collect(toMap(GroupView::name, group -> group));
        if (before != null) {
            for (var group : groups) {
                compare(before.getOrDefault(group.name(), GroupView.absent(group.name())), group);
            }
        }
        before = now;
        return List.copyOf(happenings);
    }

    private void compare(GroupView then, GroupView now) {
        onlyIn(then, now).forEach(member -> add(now, "left", member.name()));
        onlyIn(now, then).forEach(member -> add(now, "joined", member.name()));
        if (now.isRebalancing() && !then.isRebalancing()) {
            add(now, "rebalancing", "");
        } else if (now.isStable() && !now.equals(then)) {
            add(now, "rebalanced", "");
        }
    }

    private static Stream<GroupView.Member> onlyIn(GroupView one, GroupView other) {
        var ids = other.members().stream().map(GroupView.Member::id).collect(toSet());
        return one.members().stream().filter(member -> !ids.contains(member.id()));
    }

    private void add(GroupView group, String kind, String member) {
        happenings.add(new Picture.Happening(++count, System.currentTimeMillis(), group.name(), kind, member));
        if (happenings.size() > KEPT) {
            happenings.removeFirst();
        }
    }
}
