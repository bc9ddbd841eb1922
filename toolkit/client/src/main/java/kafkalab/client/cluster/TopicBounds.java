package kafkalab.client.cluster;

import java.util.SortedMap;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.admin.OffsetSpec;

/** What a topic holds, so that a command can refuse a place that is not in it. seek() would accept any. */
public record TopicBounds(String topic, SortedMap<Integer, Long> firsts, SortedMap<Integer, Long> ends) {
    public static TopicBounds of(ClientSettings settings, String topic) {
        Topics.require(settings, topic);
        try (var admin = settings.admin()) {
            var topics = new Topics(admin);
            return new TopicBounds(
                    topic, topics.offsets(topic, OffsetSpec.earliest()), topics.offsets(topic, OffsetSpec.latest()));
        }
    }

    /** Also tells the user what the partition holds. */
    public void requirePartition(int partition) {
        if (!ends.containsKey(partition)) {
            throw new LabException(
                    "Topic " + topic + " has no partition " + partition + ".",
                    "Choose from " + Ranges.of(ends.keySet()) + ".");
        }
        long first = firsts.getOrDefault(partition, 0L);
        long end = ends.getOrDefault(partition, 0L);
        Terminal.notice("Partition " + partition
                + (first == end ? " is empty" : " holds offsets " + Ranges.of(first, end - 1)) + ".");
    }

    public void requireOffset(int partition, long offset) {
        requirePartition(partition);
        long first = firsts.getOrDefault(partition, 0L);
        long end = ends.getOrDefault(partition, 0L);
        if (offset < first || offset > end) {
            throw new LabException(
                    "It has no offset " + offset + ".",
                    "Choose from " + Ranges.of(first, end) + ", where " + end + " waits for the next record.");
        }
    }
}
