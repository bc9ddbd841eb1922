package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.Table;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.cluster.PartitionProgress;
import kafkalab.client.cluster.PartitionView;
import org.apache.commons.lang3.StringUtils;

/** The facts above the findings: a line on the group, and a row for each partition. */
final class Overview {
    private static final int MOST_ROWS = 12;
    private static final int WIDEST_OWNER = 24;

    private Overview() {}

    static String ofTheTopic(GroupHistory watch) {
        return table(watch, new Table("partition", "leader", "first", "end"), place -> cells(place.partition()));
    }

    static String ofTheGroup(GroupHistory watch) {
        var group = watch.group();
        var table =
                new Table("partition", "leader", "first", "end", group.isShare() ? "start" : "commit", "lag", "owner");
        return Terminal.wrap(Terminal.escaped(line(watch)), "") + "\n\n"
                + table(
                        watch,
                        table,
                        place -> Stream.concat(
                                cells(place.partition()),
                                Stream.of(commit(place), lag(place), owner(group.view(), place))));
    }

    private static String line(GroupHistory watch) {
        var view = watch.group().view();
        var facts = new ArrayList<String>();
        if (!view.exists()) {
            facts.add(view.isKnown() ? "not on this cluster" : "unknown");
        } else {
            facts.add(
                    switch (view.type()) {
                        case SHARE -> "a share group";
                        case STREAMS -> "a Kafka Streams group";
                        case CONSUMER -> "consumer protocol";
                        default -> "classic protocol";
                    });
            facts.add(
                    view.isRebalancing()
                            ? "rebalancing"
                            : view.state().toString().toLowerCase(Locale.ROOT));
            facts.add(Figures.count(view.members().size(), "member"));
            if (!view.assignor().isEmpty() && !view.members().isEmpty()) {
                facts.add(view.assignor() + " assignor");
            }
        }
        var others = Words.list(watch.group().topicsRead().stream()
                .filter(topic -> !topic.equals(watch.topic().name())));
        return "Group " + view.name() + ": " + String.join(", ", facts) + "."
                + (!watch.sawMembers() && watch.sawCommits()
                        ? " Its commits move, so a consumer runs without membership."
                        : "")
                + (others.isEmpty() ? "" : " Not looked at: " + others + ".")
                + " Watched for " + watch.duration() + ".";
    }

    /** Of many partitions, it shows those that are worst off. */
    private static String table(GroupHistory watch, Table table, Function<PartitionProgress, Stream<String>> row) {
        var places = watch.group().places(watch.topic());
        places.stream()
                .sorted(Comparator.comparingLong(Overview::concern).reversed())
                .limit(MOST_ROWS)
                .sorted(Comparator.comparing(PartitionProgress::number))
                .forEach(place -> table.row(row.apply(place).toArray()));
        int hidden = places.size() - MOST_ROWS;
        return (table + (hidden > 0 ? "\nand " + Figures.count(hidden, "more partition") : ""))
                .indent(2)
                .stripTrailing();
    }

    private static long concern(PartitionProgress place) {
        var partition = place.partition();
        return place.standing() == PartitionProgress.Standing.NO_COMMIT && partition.isKnown()
                ? partition.end().orElseThrow() - partition.first().orElseThrow()
                : place.lag().orElse(Long.MAX_VALUE);
    }

    private static Stream<String> cells(PartitionView partition) {
        var leader = partition.leader().isPresent()
                ? String.valueOf(partition.leader().getAsInt())
                : "none";
        return Stream.of(
                String.valueOf(partition.number()), leader, offset(partition.first()), offset(partition.end()));
    }

    private static String commit(PartitionProgress place) {
        return place.standing() == PartitionProgress.Standing.NO_COMMIT ? "none yet" : offset(place.commit());
    }

    private static String lag(PartitionProgress place) {
        return switch (place.standing()) {
            case IN_LOG, UNKNOWN -> offset(place.lag());
            case NO_COMMIT -> "-";
            case PASSED_BY_RETENTION -> "deleted";
            case BEYOND_END -> "past the end";
        };
    }

    private static String owner(GroupView view, PartitionProgress place) {
        if (place.owners().isEmpty()) {
            return !view.isKnown() || view.isRebalancing() ? "unknown" : "nobody";
        }
        return place.owners().size() > 1
                ? Figures.count(place.owners().size(), "member")
                : StringUtils.abbreviateMiddle(place.owners().get(0).name(), "...", WIDEST_OWNER);
    }

    private static String offset(OptionalLong offset) {
        return offset.isPresent() ? String.valueOf(offset.getAsLong()) : "unknown";
    }
}
