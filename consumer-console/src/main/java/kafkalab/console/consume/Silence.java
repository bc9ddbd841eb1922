package kafkalab.console.consume;

import java.util.Collection;
import java.util.Set;
import kafkalab.client.Connection;
import kafkalab.client.PasteCommand;
import kafkalab.client.Terminal;
import kafkalab.client.Topics;
import kafkalab.course.view.Figures;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Says why there is less output than someone might expect. */
final class Silence {
    private Silence() {}

    static String absence(Connection settings, ConsumeCommand options) {
        if (options.topic == null) {
            return "There is no topic whose whole name matches " + options.include + ".";
        }
        try (var admin = settings.admin()) {
            return new Topics(admin)
                    .absence(options.topic)
                    .orElse("There was no topic " + options.topic + " a moment ago.");
        }
    }

    /** Call it before the first record is fetched. {@code committed} are the partitions that start at a commit. */
    static void explain(
            KafkaConsumer<?, ?> consumer,
            Collection<TopicPartition> partitions,
            Set<TopicPartition> committed,
            ConsumeCommand options,
            Connection settings) {
        var group = settings.get("group.id");
        var firsts = consumer.beginningOffsets(partitions);
        var ends = consumer.endOffsets(partitions);
        long beforeCommits = 0;
        long beforeTheEnd = 0;
        long ahead = 0;
        for (var partition : partitions) {
            long position = consumer.position(partition);
            long passed = Math.max(0, position - firsts.getOrDefault(partition, 0L));
            long left = Math.max(0, ends.getOrDefault(partition, 0L) - position);
            beforeCommits += committed.contains(partition) ? passed : 0;
            beforeTheEnd += committed.contains(partition) || left > 0 ? 0 : passed;
            ahead += left;
        }

        if (beforeCommits > 0 && (options.fromBeginning || ahead == 0)) {
            Terminal.notice("Group " + group.orElse("") + " goes on from its commits, after "
                    + Figures.count(beforeCommits, "earlier offset") + ".\n"
                    + (options.fromBeginning ? "A commit beats --from-beginning. " : "")
                    + "To read them again, stop the group's members and run:\n  "
                    + PasteCommand.rewind(
                            settings,
                            group.orElse(""),
                            committed.stream()
                                    .map(TopicPartition::topic)
                                    .distinct()
                                    .sorted()
                                    .toList()));
        } else if (beforeTheEnd > 0) {
            Terminal.notice("Started at the end, after " + Figures.count(beforeTheEnd, "earlier offset")
                    + ". --from-beginning reads those" + (group.isPresent() ? ", in a new group." : "."));
        } else if (ahead == 0) {
            Terminal.notice("There are no records here yet.");
        }
    }
}
