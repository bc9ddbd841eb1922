package kafkalab.workshop.dashboard;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import kafkalab.client.Await;
import kafkalab.client.BrokerWatch;
import kafkalab.client.Connection;
import kafkalab.client.GroupView;
import kafkalab.client.Groups;
import kafkalab.client.Topics;
import kafkalab.course.view.Timeline;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Looks at a cluster when a page asks. It joins no group and changes nothing. */
final class Watcher implements AutoCloseable {
    /** Several pages share one look. */
    private static final long FRESH_MS = 150;

    private final Connection connection;
    private final Admin admin;
    private final History history = new History();
    private @Nullable Newest newest;
    private Picture last;
    private long lastAt = Timeline.now() - FRESH_MS;

    Watcher(Connection given) {
        connection = given.withDefaults(Map.of(
                "request.timeout.ms", "2500", "default.api.timeout.ms", "2500", "reconnect.backoff.max.ms", "300"));
        admin = connection.admin();
        last = new Picture(connection.address(), "", List.of(), "", List.of(), List.of(), List.of());
    }

    /** With the broker away, it is the last picture, and says so. */
    synchronized Picture picture(String wantedTopic) {
        if (Timeline.now() - lastAt < FRESH_MS && (wantedTopic.isEmpty() || wantedTopic.equals(last.topic()))) {
            return last;
        }
        try {
            last = look(wantedTopic);
        } catch (KafkaException e) {
            forgetRecords();
            var trouble = BrokerWatch.isReachable(connection)
                    ? "No answer: " + e.getMessage()
                    : "The broker is away. Waiting for it.";
            last = new Picture(
                    last.broker(),
                    trouble,
                    last.topics(),
                    last.topic(),
                    last.partitions(),
                    last.groups(),
                    last.happenings());
        }
        lastAt = Timeline.now();
        return last;
    }

    private Picture look(String wantedTopic) {
        var topics = new Topics(admin);
        var groups = new Groups(admin);
        var views = groups.describeAll();
        var commits = groups.committed(views.stream()
                .filter(view -> view.type() != GroupType.SHARE)
                .map(GroupView::name)
                .toList());
        var names = Await.result(admin.listTopics().names()).stream().sorted().toList();
        var topic = names.contains(wantedTopic)
                ? wantedTopic
                : mostRead(views)
                        .filter(names::contains)
                        .or(() -> names.stream().findFirst())
                        .orElse("");

        var partitions = topic.isEmpty() ? List.<TopicPartition>of() : topics.partitions(topic);
        var firsts = topics.offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
        var ends = topics.offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        var records = newest == null ? new Newest(connection) : newest;
        newest = records;
        records.update(partitions, firsts, ends);

        return new Picture(
                connection.address(),
                "",
                names,
                topic,
                partitions.stream()
                        .map(each -> new Picture.Partition(
                                each.partition(),
                                firsts.getOrDefault(each.partition(), 0L),
                                ends.getOrDefault(each.partition(), 0L),
                                records.of(each)))
                        .toList(),
                views.stream()
                        .map(view -> group(view, topic, commits.getOrDefault(view.name(), Map.of())))
                        .toList(),
                history.update(views));
    }

    private static Optional<String> mostRead(List<GroupView> views) {
        var owners = views.stream()
                .flatMap(view -> view.owned().stream())
                .collect(groupingBy(TopicPartition::topic, counting()));
        return owners.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    private static Picture.Group group(GroupView view, String topic, Map<TopicPartition, Long> commits) {
        var members = view.members().stream()
                .map(member -> new Picture.Member(
                        member.id(),
                        member.name(),
                        member.owned().stream()
                                .filter(each -> each.topic().equals(topic))
                                .map(TopicPartition::partition)
                                .sorted()
                                .toList(),
                        member.owned().stream()
                                .map(TopicPartition::topic)
                                .filter(name -> !name.equals(topic))
                                .distinct()
                                .sorted()
                                .toList()))
                .toList();
        var state = view.isRebalancing() ? "rebalancing" : view.isStable() ? "stable" : "empty";
        return new Picture.Group(
                view.name(),
                state,
                view.type().toString().toLowerCase(Locale.ROOT),
                members,
                Groups.inTopic(topic, commits));
    }

    private void forgetRecords() {
        if (newest != null) {
            newest.close();
            newest = null;
        }
    }

    @Override
    public synchronized void close() {
        forgetRecords();
        admin.close(Duration.ZERO);
    }
}
