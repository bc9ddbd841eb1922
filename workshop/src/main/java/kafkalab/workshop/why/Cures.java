package kafkalab.workshop.why;

import java.util.List;
import kafkalab.client.Connection;
import kafkalab.client.PasteCommand;

/** The commands that the findings offer. */
record Cures(String topic, String group, Connection cluster) {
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

    /** To --alter, the name is a pattern, in which a bare dot would match other topics too. */
    String grow(int partitions) {
        return PasteCommand.of(
                cluster, "topics", "--topic", topic.replace(".", "[.]"), "--alter", "--partitions", partitions);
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

    String rewind() {
        return PasteCommand.rewind(cluster, group, List.of(topic));
    }
}
