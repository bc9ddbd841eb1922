package kafkalab.client.cluster;

import java.util.List;
import java.util.OptionalLong;

/**
 * Where one group stands in one partition.
 *
 * @param owners at most one, except in a share group
 * @param lag present only for a commit that is in the log
 */
public record PartitionProgress(
        PartitionView partition,
        List<GroupView.Member> owners,
        Standing standing,
        OptionalLong commit,
        OptionalLong lag) {
    public enum Standing {
        /** The commits or the partition's offsets could not be read. */
        UNKNOWN,
        NO_COMMIT,
        PASSED_BY_RETENTION,
        IN_LOG,
        BEYOND_END
    }

    public int number() {
        return partition.number();
    }
}
