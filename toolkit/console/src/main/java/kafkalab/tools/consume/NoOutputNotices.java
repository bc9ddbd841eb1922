package kafkalab.tools.consume;

import java.util.Map;
import java.util.Set;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PasteCommand;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Says why there is less output than someone might expect. */
final class NoOutputNotices {
    private final ConsumeCommand options;
    private final ClientSettings settings;
    private boolean explained;

    NoOutputNotices(ConsumeCommand options, ClientSettings settings) {
        this.options = options;
        this.settings = settings;
    }

    static String absence(ClientSettings settings, ConsumeCommand options) {
        if (options.topic == null) {
            return "There is no topic whose whole name matches " + options.include + ".";
        }
        try (var admin = settings.admin()) {
            return new Topics(admin)
                    .absence(options.topic)
                    .orElse("There was no topic " + options.topic + " a moment ago.");
        }
    }

    /** {@code committed} are the partitions that start at a commit. {@code whole} is false while others wait. */
    void explainOnce(
            Map<TopicPartition, OffsetAndMetadata> starts,
            Set<TopicPartition> committed,
            Map<TopicPartition, Long> firsts,
            Map<TopicPartition, Long> ends,
            boolean whole) {
        if (explained || starts.isEmpty()) {
            return;
        }
        explained = true;
        long beforeCommits = 0;
        long beforeTheEnd = 0;
        long ahead = 0;
        for (var start : starts.entrySet()) {
            var partition = start.getKey();
            long position = start.getValue().offset();
            long passed = Math.max(0, position - firsts.getOrDefault(partition, 0L));
            long left = Math.max(0, ends.getOrDefault(partition, 0L) - position);
            beforeCommits += committed.contains(partition) ? passed : 0;
            beforeTheEnd += committed.contains(partition) || left > 0 ? 0 : passed;
            ahead += left;
        }

        var group = settings.get("group.id");
        if (beforeCommits > 0 && (options.fromBeginning || ahead == 0)) {
            var topics = committed.stream()
                    .map(TopicPartition::topic)
                    .distinct()
                    .sorted()
                    .toList();
            Terminal.notice("Group " + group.orElseThrow() + " goes on from its commits, after "
                    + Figures.count(beforeCommits, "earlier offset") + ".\n"
                    + (options.fromBeginning ? "A commit beats --from-beginning. " : "")
                    + "To read them again, stop the group's members and run:\n  "
                    + PasteCommand.rewind(settings, group.orElseThrow(), topics));
        } else if (beforeTheEnd > 0) {
            Terminal.notice("Started at the end, after " + Figures.count(beforeTheEnd, "earlier offset")
                    + ". --from-beginning reads those" + (group.isPresent() ? ", in a new group." : "."));
        } else if (ahead == 0 && whole) {
            Terminal.notice("There are no records here yet.");
        }
    }
}
