package kafkalab.client.cluster;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;

/**
 * A topic at one moment. It has no partitions if it does not exist, or could not be looked at.
 *
 * @param id differs for a topic that was made anew under the same name
 * @param failure why it could not be looked at
 */
public record TopicView(String name, String id, List<PartitionView> partitions, Optional<KafkaException> failure) {
    public boolean isAbsent() {
        return partitions.isEmpty() && failure.isEmpty();
    }
}
