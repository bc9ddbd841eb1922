package kafkalab.workshop.dashboard;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.client.cluster.ClusterReader;
import kafkalab.client.cluster.ClusterSnapshot;
import kafkalab.client.cluster.GroupStatus;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * One look after another. A group whose coordinator is away stays in them as unknown. It is asked
 * about on the side, since that question waits for a timeout.
 */
final class Snapshots {
    private final ClusterReader reader;
    private final Map<String, GroupStatus> away = new ConcurrentHashMap<>();
    private List<String> answered = List.of();
    private CompletableFuture<?> asking = CompletableFuture.completedFuture(true);

    Snapshots(ClusterReader reader) {
        this.reader = reader;
    }

    ClusterSnapshot next(String topic) {
        var look = reader.lookAtAll(topic, answered);
        answered = look.groups().stream()
                .filter(group -> group.view().isKnown())
                .map(GroupStatus::name)
                .toList();
        var groups = new TreeMap<>(away);
        for (var group : look.groups()) {
            groups.put(group.name(), group);
            away.compute(group.name(), (name, old) -> isAway(group) ? group : null);
        }
        if (!away.isEmpty() && asking.isDone()) {
            asking = CompletableFuture.runAsync(this::forgetThoseThatAreGone);
        }
        return new ClusterSnapshot(look.millis(), look.topic(), List.copyOf(groups.values()));
    }

    private void forgetThoseThatAreGone() {
        reader.look("", List.copyOf(away.keySet())).groups().stream()
                .filter(group -> !isAway(group) && !group.view().exists())
                .forEach(group -> away.remove(group.name()));
    }

    private static boolean isAway(GroupStatus group) {
        return !group.view().isKnown()
                && group.failure().filter(TimeoutException.class::isInstance).isPresent();
    }
}
