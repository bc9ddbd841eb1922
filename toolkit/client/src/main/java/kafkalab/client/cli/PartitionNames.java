package kafkalab.client.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import java.util.Collection;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.TopicPartition;

/** Partitions as messages name them. A long list is cut short. */
public final class PartitionNames {
    private static final int LONGEST = 200;

    private PartitionNames() {}

    /** Such as "partitions 0-2, 5". */
    public static String ofNumbers(Collection<Integer> numbers) {
        return (numbers.size() == 1 ? "partition " : "partitions ")
                + StringUtils.abbreviate(Ranges.of(new TreeSet<>(numbers)), LONGEST);
    }

    /** Such as "partitions 0-2 of topic a, partition 1 of topic b". */
    public static String of(Collection<TopicPartition> partitions) {
        var byTopic = partitions.stream()
                .collect(groupingBy(
                        TopicPartition::topic,
                        TreeMap::new,
                        mapping(TopicPartition::partition, toCollection(TreeSet::new))));
        return byTopic.entrySet().stream()
                .map(topic -> ofNumbers(topic.getValue()) + " of topic " + topic.getKey())
                .collect(joining(", "));
    }
}
