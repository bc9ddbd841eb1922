package kafkalab.client.cluster;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;

/**
 * Keeps a producer from losing its first batches to a topic that is still being set up. A broker can
 * turn away a partition's first batch, become its leader, and take the second. The first is then out
 * of sequence for good, and is retried until it expires (KAFKA-15591).
 */
public final class NewTopicGuard {
    /** Running out of it costs only speed. */
    private static final int PATIENCE_MS = 2000;

    private NewTopicGuard() {}

    /** No settings if every leader answers for its partition. Otherwise one request at a time, so none overtakes. */
    public static Map<String, String> settings(Admin admin, List<TopicPartition> partitions) {
        return !partitions.isEmpty() && areServed(admin, partitions)
                ? Map.of()
                : Map.of("max.in.flight.requests.per.connection", "1");
    }

    private static boolean areServed(Admin admin, List<TopicPartition> partitions) {
        var ends = partitions.stream().collect(toMap(partition -> partition, partition -> OffsetSpec.latest()));
        try {
            Await.result(admin.listOffsets(ends, new ListOffsetsOptions().timeoutMs(PATIENCE_MS))
                    .all());
            return true;
        } catch (ApiException notYet) {
            return false;
        }
    }
}
