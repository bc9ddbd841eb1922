package kafkalab.workshop.why;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.client.cli.PartitionNames;
import kafkalab.client.cluster.GroupView;
import org.apache.commons.lang3.StringUtils;

/** Partitions and members, as the findings name them. A long list is cut short. */
final class Words {
    private static final int LONGEST = 200;

    private Words() {}

    static String partitionsOf(List<PartitionHistory> trails) {
        return PartitionNames.ofNumbers(
                trails.stream().map(PartitionHistory::number).toList());
    }

    static String members(Collection<GroupView.Member> members) {
        return list(members.stream()
                .map(member -> member.name() + " on " + member.host().replace("/", "")));
    }

    static String ownersOf(List<PartitionHistory> trails) {
        return members(trails.stream()
                .flatMap(trail -> trail.place().owners().stream())
                .toList());
    }

    static String list(Stream<?> items) {
        return StringUtils.abbreviate(items.map(String::valueOf).distinct().collect(joining(", ")), LONGEST);
    }
}
