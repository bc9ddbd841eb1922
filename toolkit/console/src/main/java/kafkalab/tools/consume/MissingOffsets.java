package kafkalab.tools.consume;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.PartitionNames;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Says what happened when the next offset to read is not in its partition, and where to go on. */
final class MissingOffsets {
    private final ClientSettings settings;

    MissingOffsets(ClientSettings settings) {
        this.settings = settings;
    }

    /** Returns {@code wanted} if the partition has it. */
    OffsetAndMetadata check(TopicPartition partition, OffsetAndMetadata wanted, long first, long end) {
        long offset = wanted.offset();
        // The consumer's end leaves out open transactions, and an offset among those is valid.
        boolean valid =
                offset >= first && (offset <= end || offset <= end(partition).offset());
        return valid ? wanted : outOfRange(partition, offset, first);
    }

    OffsetAndMetadata outOfRange(TopicPartition partition, long offset, long first) {
        var where = " of " + PartitionNames.of(List.of(partition));
        var cause = offset >= first
                ? "Offset " + offset + " is beyond the end" + where + ": the topic was made anew, or has lost records."
                : (offset == first - 1
                                ? "Offset " + offset + where + " is"
                                : "Offsets " + Ranges.of(offset, first - 1) + where + " are")
                        + " gone: retention or a deletion came first.";
        return goOn(cause, "the oldest that is left, offset ", new OffsetAndMetadata(first));
    }

    /** Only a newer leader can have cut the log at {@code fork}. Otherwise it is another log altogether. */
    OffsetAndMetadata truncated(TopicPartition partition, long offset, OffsetAndMetadata fork, long first) {
        Optional<Integer> epoch = end(partition).leaderEpoch();
        if (fork.offset() < first || epoch.orElse(-1) <= fork.leaderEpoch().orElse(-1)) {
            return outOfRange(partition, offset, first);
        }
        return goOn(
                "A new leader of " + PartitionNames.of(List.of(partition)) + " does not have what was read at "
                        + Ranges.of(fork.offset(), offset - 1) + ".",
                "offset ",
                fork);
    }

    private OffsetAndMetadata goOn(String cause, String place, OffsetAndMetadata next) {
        if (settings.get("auto.offset.reset").orElseThrow().strip().equals("none")) {
            throw new LabException(
                    Terminal.wrap(cause, ""),
                    "auto.offset.reset=none stops here. Without it, reading goes on from offset " + next.offset()
                            + ".");
        }
        Terminal.notice(Terminal.wrap(cause, "") + "\nGoing on from " + place + next.offset() + ".");
        return next;
    }

    /** The partition's end with its open transactions, and its leader's epoch. */
    ListOffsetsResultInfo end(TopicPartition partition) {
        try (var admin = settings.admin()) {
            return Await.result(
                    admin.listOffsets(Map.of(partition, OffsetSpec.latest())).partitionResult(partition));
        }
    }
}
