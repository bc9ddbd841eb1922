package kafkalab.workshop.dashboard;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.client.cluster.GroupStatus;
import kafkalab.client.cluster.GroupView;
import org.apache.commons.lang3.StringUtils;

/** A short name for each member, which no other in its group has, and which it keeps while it stays. */
final class Labels {
    private static final int CHARACTERS = 16;

    /** By group, and then by member id. */
    private final Map<String, Map<String, String>> labels = new HashMap<>();

    /** The second member with some {@code client.id} is "rdkafka #2". */
    String of(String group, GroupView.Member member) {
        var taken = labels.computeIfAbsent(group, first -> new HashMap<>());
        return taken.computeIfAbsent(member.id(), id -> {
            var name =
                    StringUtils.abbreviateMiddle(member.name().isBlank() ? "unnamed" : member.name(), "…", CHARACTERS);
            var label = name;
            for (int number = 2; taken.containsValue(label); number++) {
                label = name + " #" + number;
            }
            return label;
        });
    }

    /** Frees the labels of those who have left. */
    void keepOnly(List<GroupStatus> groups) {
        labels.keySet().retainAll(groups.stream().map(GroupStatus::name).collect(toSet()));
        for (var group : groups) {
            var taken = labels.get(group.name());
            if (taken != null && group.view().isKnown()) {
                taken.keySet()
                        .retainAll(group.view().members().stream()
                                .map(GroupView.Member::id)
                                .collect(toSet()));
            }
        }
    }
}
