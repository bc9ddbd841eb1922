package kafkalab.tools.consume;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import java.util.Collection;
import java.util.TreeMap;
import java.util.TreeSet;
import kafkalab.client.cli.Ranges;
import org.apache.kafka.common.TopicPartition;

/** Partitions as the notices name them. */
final class PartitionNames {
    private PartitionNames() {}

    /** Such as "partitions 0-2 of topic a, partition 1 of topic b". */
    static String of(Collection<TopicPartition> partitions) {
        var byTopic = partitions.stream()
                .collect(groupingBy(
                        TopicPartition::topic,
                        TreeMap::new,
                        mapping(TopicPartition::partition, toCollection(TreeSet::new))));
        return byTopic.entrySet().stream()
                .map(topic -> (topic.getValue().size() == 1 ? "partition " : "partitions ")
                        + Ranges.of(topic.getValue()) + " of topic " + topic.getKey())
                .collect(joining(", "));
    }
}
