package kafkalab.client.cluster;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds joins, leaves and rebalances, by comparing each look at a group with the last in which it was known. */
public final class GroupChanges {
    public enum Kind {
        JOINED,
        LEFT,
        REBALANCING,
        REBALANCED
    }

    /** A rebalance has no member. */
    public record Change(String group, Kind kind, Optional<GroupView.Member> member) {}

    private final Map<String, GroupView> lastKnown = new HashMap<>();
    private boolean isFirstLook = true;

    /** What has happened since the look before. A group that is not among these is taken to be gone. */
    public List<Change> next(List<GroupStatus> groups) {
        var changes = new ArrayList<Change>();
        for (var group : groups) {
            var now = group.view();
            var then = lastKnown.getOrDefault(now.name(), isFirstLook ? now : GroupView.absent(now.name()));
            if (then.isKnown() && now.isKnown()) {
                compare(then, now, changes);
            }
            lastKnown.put(now.name(), now.isKnown() ? now : then);
        }
        lastKnown.keySet().retainAll(groups.stream().map(GroupStatus::name).collect(toSet()));
        isFirstLook = false;
        return changes;
    }

    private static void compare(GroupView then, GroupView now, List<Change> changes) {
        onlyIn(then, now).forEach(member -> changes.add(new Change(now.name(), Kind.LEFT, Optional.of(member))));
        onlyIn(now, then).forEach(member -> changes.add(new Change(now.name(), Kind.JOINED, Optional.of(member))));
        if (now.isRebalancing() && !then.isRebalancing()) {
            changes.add(new Change(now.name(), Kind.REBALANCING, Optional.empty()));
        } else if (now.isStable() && !now.equals(then)) {
            changes.add(new Change(now.name(), Kind.REBALANCED, Optional.empty()));
        }
    }

    private static Stream<GroupView.Member> onlyIn(GroupView one, GroupView other) {
        var ids = other.members().stream().map(GroupView.Member::id).collect(toSet());
        return one.members().stream().filter(member -> !ids.contains(member.id()));
    }
}
