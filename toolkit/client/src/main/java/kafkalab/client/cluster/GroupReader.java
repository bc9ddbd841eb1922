package kafkalab.client.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.SharePartitionOffsetInfo;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads groups of every kind. Each kind has Admin calls of its own, and only the list of groups tells the kind. */
final class GroupReader {
    private enum Kind {
        CONSUMERS,
        SHARE,
        STREAMS,
        /** A classic group of another program's, such as Connect's workers. */
        OTHER
    }

    private final Admin admin;

    GroupReader(Admin admin) {
        this.admin = admin;
    }

    /** Most groups are of consumers, so the list, which can be long, is asked for only if one is not. */
    List<GroupStatus> read(List<String> names) {
        var statuses = read(Kind.CONSUMERS, names);
        if (statuses.stream().allMatch(status -> status.view().exists() || isSilence(status))) {
            return statuses;
        }
        var kinds = kinds(AdminAnswer.of(admin.listGroups().valid()).value().orElse(List.of()));
        return statuses.stream()
                .map(status -> {
                    var kind = kinds.getOrDefault(status.name(), Kind.CONSUMERS);
                    return kind == Kind.CONSUMERS
                            ? status
                            : read(kind, List.of(status.name())).get(0);
                })
                .toList();
    }

    private static boolean isSilence(GroupStatus status) {
        return status.failure().filter(TimeoutException.class::isInstance).isPresent();
    }

    /** Unlike a question about a group that is not there, this makes no broker create its offsets topic. */
    List<GroupStatus> readAll(Collection<String> seenBefore) {
        var kinds = kinds(Await.result(admin.listGroups().valid()));
        seenBefore.forEach(name -> kinds.putIfAbsent(name, Kind.CONSUMERS));
        return kinds.keySet().stream().collect(groupingBy(kinds::get)).entrySet().stream()
                .flatMap(ofOneKind -> read(ofOneKind.getKey(), ofOneKind.getValue()).stream())
                .filter(status -> status.view().state() != GroupState.DEAD)
                .sorted(Comparator.comparing(GroupStatus::name))
                .toList();
    }

    private static Map<String, Kind> kinds(Collection<GroupListing> listed) {
        var kinds = new HashMap<String, Kind>();
        for (var group : listed) {
            var kind = switch (group.type().orElse(GroupType.CLASSIC)) {
                case SHARE -> Kind.SHARE;
                case STREAMS -> Kind.STREAMS;
                default -> List.of("consumer", "").contains(group.protocol()) ? Kind.CONSUMERS : Kind.OTHER;
            };
            kinds.put(group.groupId(), kind);
        }
        return kinds;
    }

    private List<GroupStatus> read(Kind kind, List<String> names) {
        if (names.isEmpty()) {
            return List.of();
        }
        Function<String, KafkaFuture<GroupView>> views = switch (kind) {
            case CONSUMERS -> viewsOf(admin.describeConsumerGroups(names).describedGroups(), GroupView::of);
            case SHARE -> viewsOf(admin.describeShareGroups(names).describedGroups(), GroupView::of);
            case STREAMS -> viewsOf(admin.describeStreamsGroups(names).describedGroups(), GroupView::of);
            case OTHER -> viewsOf(admin.describeClassicGroups(names).describedGroups(), GroupView::of);
        };
        var withCommits = kind == Kind.SHARE ? startOffsets(names) : commits(names);
        return names.stream()
                .map(name -> {
                    var answer = AdminAnswer.of(views.apply(name));
                    return answer.value()
                            .map(withCommits)
                            .orElseGet(() -> failed(name, answer.failure().orElseThrow()));
                })
                .toList();
    }

    private static <T> Function<String, KafkaFuture<GroupView>> viewsOf(
            Map<String, KafkaFuture<T>> descriptions, Function<T, GroupView> toView) {
        return name -> requireNonNull(descriptions.get(name)).thenApply(toView::apply);
    }

    private static GroupStatus failed(String name, KafkaException failure) {
        return failure instanceof GroupIdNotFoundException
                ? GroupStatus.absent(name)
                : GroupStatus.unknown(GroupView.unknown(name), failure);
    }

    private Function<GroupView, GroupStatus> commits(List<String> names) {
        var answers = admin.listConsumerGroupOffsets(
                names.stream().collect(toMap(name -> name, name -> new ListConsumerGroupOffsetsSpec())));
        return view -> status(
                view,
                AdminAnswer.of(answers.partitionsToOffsetAndMetadata(view.name())),
                OffsetAndMetadata::offset,
                commit -> Optional.empty());
    }

    private Function<GroupView, GroupStatus> startOffsets(List<String> names) {
        var answers = admin.listShareGroupOffsets(
                names.stream().collect(toMap(name -> name, name -> new ListShareGroupOffsetsSpec())));
        return view -> status(
                view,
                AdminAnswer.of(answers.partitionsToOffsetInfo(view.name())),
                SharePartitionOffsetInfo::startOffset,
                SharePartitionOffsetInfo::lag);
    }

    private static <T> GroupStatus status(
            GroupView view,
            AdminAnswer<Map<TopicPartition, T>> answer,
            Function<T, Long> offset,
            Function<T, Optional<Long>> lag) {
        var commits = new HashMap<TopicPartition, Long>();
        var lags = new HashMap<TopicPartition, Long>();
        answer.value().orElse(Map.of()).forEach((partition, found) -> {
            if (found != null) {
                commits.put(partition, offset.apply(found));
                lag.apply(found).ifPresent(known -> lags.put(partition, known));
            }
        });
        return new GroupStatus(view, commits, lags, answer.failure());
    }
}
