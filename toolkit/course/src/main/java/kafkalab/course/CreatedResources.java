package kafkalab.course;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.Groups;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** The topics and groups that one step made, under names that nobody else has. */
final class CreatedResources {
    private final String suffix = UUID.randomUUID().toString().substring(0, 8);
    private final Set<String> topics = new LinkedHashSet<>();
    private final Set<String> groups = new LinkedHashSet<>();

    private final Map<ConfigResource, Collection<AlterConfigOp>> undo = new HashMap<>();

    String topic(String name) {
        return add(topics, name);
    }

    String group(String name) {
        return add(groups, name);
    }

    void configure(Admin admin, String group, String setting, String value) {
        var resource = new ConfigResource(ConfigResource.Type.GROUP, group);
        var entry = new ConfigEntry(setting, value);
        undo.computeIfAbsent(resource, unused -> new HashSet<>())
                .add(new AlterConfigOp(entry, AlterConfigOp.OpType.DELETE));
        Await.result(admin.incrementalAlterConfigs(
                        Map.of(resource, List.of(new AlterConfigOp(entry, AlterConfigOp.OpType.SET))))
                .all());
    }

    private String add(Set<String> names, String name) {
        var unique = "lab-" + name + "-" + suffix;
        names.add(unique);
        return unique;
    }

    /** Removes them from a cluster that is not ours, and names any that it will not let go of. */
    void removeFrom(Admin admin) {
        var left = new ArrayList<String>();

        for (var group : groups) {
            // A killed member would keep its group alive until its session runs out.
            if (!gone(admin.deleteConsumerGroups(List.of(group)).all())) {
                if (!evicted(admin, group)
                        || !gone(admin.deleteConsumerGroups(List.of(group)).all())) {
                    left.add("group " + group);
                }
            }
        }
        if (!undo.isEmpty() && !gone(admin.incrementalAlterConfigs(undo).all())) {
            left.add("the settings of its groups");
        }
        admin.deleteTopics(topics).topicNameValues().forEach((topic, deletion) -> {
            if (!gone(deletion)) {
                left.add("topic " + topic);
            }
        });
        if (!left.isEmpty()) {
            Terminal.notice("The cluster would not delete: " + String.join(", ", left));
        }
    }

    private static boolean evicted(Admin admin, String group) {
        try {
            new Groups(admin).evictAll(group);
            return true;
        } catch (KafkaException e) {
            return false;
        }
    }

    private static boolean gone(KafkaFuture<Void> deletion) {
        try {
            Await.result(deletion);
            return true;
        } catch (GroupIdNotFoundException | UnknownTopicOrPartitionException neverThere) {
            return true;
        } catch (KafkaException e) {
            return false;
        }
    }
}
