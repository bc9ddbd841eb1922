package kafkalab.workshop.dashboard;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.client.cli.Shell;
import kafkalab.client.cluster.ClusterSnapshot;
import kafkalab.client.cluster.GroupStatus;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.cluster.PartitionProgress;
import kafkalab.client.cluster.PartitionProgress.Standing;
import kafkalab.client.cluster.PartitionView;
import kafkalab.client.cluster.TopicView;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** Puts a look into the page's words. */
final class Pictures {
    private Pictures() {}

    static Picture of(long at, List<String> topics, ClusterSnapshot look, NewestRecords newest, Labels labels) {
        var topic = look.topic();
        return new Picture(
                at,
                topics,
                topic.name(),
                note(topic),
                topic.partitions().stream()
                        .map(each -> new Picture.Partition(
                                each.number(), orNull(each.first()), orNull(each.end()), note(each), newest.of(each)))
                        .toList(),
                look.groups().stream().map(group -> group(group, topic, labels)).toList());
    }

    private static String note(TopicView topic) {
        if (topic.name().isEmpty()) {
            return Shell.USERS.spelled("There is no topic yet. Make one: ./lab generate --format orders");
        }
        return topic.failure()
                .map(failure -> "Topic " + topic.name() + " cannot be read: " + failure.getMessage())
                .orElse(topic.isAbsent() ? "There is no topic " + topic.name() + "." : "");
    }

    private static String note(PartitionView partition) {
        if (partition.leader().isEmpty()) {
            return "no leader: it is on broker "
                    + partition.replicas().stream().map(String::valueOf).collect(joining(", "));
        }
        return partition.isKnown()
                ? ""
                : "no answer from broker " + partition.leader().getAsInt();
    }

    private static Picture.Group group(GroupStatus group, TopicView topic, Labels labels) {
        var view = group.view();
        var topics = Stream.concat(
                        group.topicsRead().stream(),
                        group.commits().keySet().stream()
                                .map(TopicPartition::topic)
                                .sorted())
                .distinct()
                .toList();
        var places = group.places(topic);
        return new Picture.Group(
                group.name(),
                state(view),
                view.protocol().equals("consumer") ? view.type().name().toLowerCase(Locale.ROOT) : view.protocol(),
                topics,
                view.members().stream()
                        .map(member -> member(member, topic.name(), labels.of(group.name(), member)))
                        .toList(),
                places.stream()
                        .map(place -> new Picture.Place(
                                place.standing(),
                                orNull(place.commit()),
                                orNull(place.lag()),
                                place.owners().stream()
                                        .map(GroupView.Member::id)
                                        .toList()))
                        .toList(),
                isLagKnown(places) ? sumOfLags(places) : null,
                summary(group, topics, topic.name(), places));
    }

    private static String state(GroupView view) {
        if (!view.isKnown()) {
            return "unknown";
        }
        return view.isRebalancing() ? "rebalancing" : view.members().isEmpty() ? "empty" : "stable";
    }

    private static Picture.Member member(GroupView.Member member, String topic, String label) {
        return new Picture.Member(
                member.id(),
                member.name(),
                label,
                member.owned().stream()
                        .filter(each -> each.topic().equals(topic))
                        .map(TopicPartition::partition)
                        .sorted()
                        .toList(),
                member.owned().stream()
                        .map(TopicPartition::topic)
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** An empty partition needs no commit: nothing waits there, wherever the group starts. */
    private static boolean isLagKnown(List<PartitionProgress> places) {
        return places.stream().anyMatch(place -> place.lag().isPresent())
                && places.stream()
                        .allMatch(place -> place.lag().isPresent()
                                || (place.standing() == Standing.NO_COMMIT
                                        && place.partition().isEmpty()));
    }

    private static long sumOfLags(List<PartitionProgress> places) {
        return places.stream().flatMapToLong(place -> place.lag().stream()).sum();
    }

    private static String summary(
            GroupStatus group, List<String> topics, String topic, List<PartitionProgress> places) {
        var standings = places.stream().map(PartitionProgress::standing).collect(toSet());
        if (group.failure().isPresent()) {
            return group.failure().get() instanceof AuthorizationException ? "not allowed" : "no answer";
        } else if (!topics.isEmpty() && !topics.contains(topic)) {
            return "reads " + String.join(", ", topics);
        } else if (standings.contains(Standing.BEYOND_END)) {
            return "beyond the end";
        } else if (standings.contains(Standing.PASSED_BY_RETENTION)) {
            return "passed by retention";
        } else if (standings.contains(Standing.IN_LOG)) {
            return String.format(Locale.ROOT, isLagKnown(places) ? "lag %,d" : "lag ≥ %,d", sumOfLags(places));
        }
        return standings.equals(Set.of(Standing.NO_COMMIT)) ? "no commit" : "lag unknown";
    }

    private static @Nullable Long orNull(OptionalLong number) {
        return number.isPresent() ? number.getAsLong() : null;
    }
}
