package kafkalab.workshop.why;

import static java.util.stream.Collectors.joining;

import java.util.List;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PasteCommand;

/** The commands that the findings offer. */
record Cures(String topic, String group, ClientSettings cluster) {
    String produce() {
        return PasteCommand.of(cluster, "produce", "--topic", topic);
    }

    String peek(int partition, long offset) {
        return PasteCommand.of(
                cluster,
                "consume",
                "--topic",
                topic,
                "--partition",
                partition,
                "--offset",
                offset,
                "--max-messages",
                1);
    }

    String create() {
        return PasteCommand.of(cluster, "topics", "--topic", topic, "--create");
    }

    String state() {
        return PasteCommand.of(cluster, "groups", "--group", group, "--describe", "--state");
    }

    String members() {
        return PasteCommand.of(cluster, "groups", "--group", group, "--describe", "--members", "--verbose");
    }

    String listGroups() {
        return PasteCommand.of(cluster, "groups", "--list");
    }

    /** Shows what moving the group to the oldest record would do, in these partitions only. */
    String dryRewind(List<PartitionHistory> trails) {
        var partitions =
                trails.stream().map(trail -> String.valueOf(trail.number())).collect(joining(","));
        return PasteCommand.of(
                cluster,
                "groups",
                "--group",
                group,
                "--topic",
                topic + ":" + partitions,
                "--reset-offsets",
                "--to-earliest",
                "--dry-run");
    }
}
