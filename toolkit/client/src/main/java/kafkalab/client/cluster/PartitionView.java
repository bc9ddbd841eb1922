package kafkalab.client.cluster;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * A partition at one moment. What is empty is unknown: there is no leader, or it did not answer.
 *
 * @param replicas the brokers that hold a copy
 * @param stableEnd where the oldest open transaction starts, or else the end
 */
public record PartitionView(
        int number,
        OptionalInt leader,
        List<Integer> replicas,
        OptionalLong first,
        OptionalLong stableEnd,
        OptionalLong end) {
    public boolean isKnown() {
        return first.isPresent() && stableEnd.isPresent() && end.isPresent();
    }

    /** Whether it is known to hold nothing. */
    public boolean isEmpty() {
        return isKnown() && first.equals(end);
    }
}
