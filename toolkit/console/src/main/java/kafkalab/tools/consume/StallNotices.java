package kafkalab.tools.consume;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kafkalab.client.cli.PartitionNames;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.Groups;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Says, once, what keeps partitions from being read. The client would just keep trying. */
final class StallNotices {
    private final ClientSettings settings;
    private final RequestedPartitions catalog;
    private final Positions positions;
    private List<String> said = List.of();
    private boolean saidTransaction;

    StallNotices(ClientSettings settings, RequestedPartitions catalog, Positions positions) {
        this.settings = settings;
        this.catalog = catalog;
        this.positions = positions;
    }

    /** Whether the partition exists, and no broker serves it. */
    boolean isOffline(TopicPartition partition) {
        return catalog.partitions().contains(partition)
                && (!catalog.hasLeader(partition)
                        || (positions.waiting().contains(partition) && !positions.waitsForCommits()));
    }

    void report(Set<TopicPartition> assignment) {
        var news = new ArrayList<String>();
        var offline = assignment.stream().filter(this::isOffline).toList();
        if (!offline.isEmpty()) {
            news.add("No leader answers for " + PartitionNames.of(offline) + ". Waiting for one.");
        }
        saidTransaction = positions.waitsForCommits() && (saidTransaction || isHeldByTransaction());
        var group = settings.get("group.id").orElse("");
        if (saidTransaction) {
            news.add("An open transaction holds the offsets of group " + group + ". Waiting for it to end. If its"
                    + " producer has died, that takes its transaction.timeout.ms, 60 s by default.");
        } else if (positions.waitsForCommits()) {
            news.add("The commits of group " + group + " cannot be read yet. Waiting for its coordinator.");
        }
        news.stream().filter(line -> !said.contains(line)).forEach(line -> Terminal.notice(Terminal.wrap(line, "")));
        said = news;
    }

    private boolean isHeldByTransaction() {
        var group = settings.get("group.id").orElseThrow();
        var asked = Set.copyOf(
                positions.waiting().stream().filter(catalog::hasLeader).toList());
        try (var admin = settings.admin()) {
            return !new Groups(admin)
                    .heldByTransaction(group, asked, RequestedPartitions.PATIENCE)
                    .isEmpty();
        } catch (KafkaException unknown) {
            return false;
        }
    }
}
