package kafkalab.group.steps;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.client.cli.Table;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** GroupMember reads one topic, so this step uses bare consumers. */
public final class AssignorsStep {
    private static final List<String> TOPICS = List.of("orders", "payments", "refunds");
    private static final List<String> NAMES = List.of("A", "B", "C");
    private static final int PARTITIONS = 2;

    private AssignorsStep() {}

    public static void run(Lab lab) {
        var topics = TOPICS.stream().map(name -> lab.topic(name, PARTITIONS)).toList();
        var byDefault = lab.member(lab.group("range"), Protocol.CLASSIC);
        var roundRobin = lab.member(lab.group("round-robin"), Protocol.CLASSIC)
                .with("partition.assignment.strategy", RoundRobinAssignor.class.getName());
        var uniform = lab.member(lab.group("uniform"), Protocol.CONSUMER);

        var groups = List.of(byDefault, roundRobin, uniform);
        groups.forEach(settings -> NAMES.forEach(name -> start(lab, settings.with("client.id", name), topics)));
        var views = groups.stream()
                .map(settings -> lab.awaitGroup(
                        settings.get("group.id").orElseThrow(), NAMES.size(), topics.size() * PARTITIONS))
                .toList();

        lab.say("This step runs a group for each of three assignors. A, B and C subscribe to " + topics.size()
                + " topics of " + PARTITIONS + " partitions each. The owner of each partition:");
        var table = new Table(
                "topic", "partition", "range (classic's default)", "round robin", "uniform (consumer's default)");
        for (int topic = 0; topic < topics.size(); topic++) {
            for (int number = 0; number < PARTITIONS; number++) {
                var partition = new TopicPartition(topics.get(topic), number);
                var owners = views.stream().map(view -> owner(view, partition)).toList();
                table.row(TOPICS.get(topic), number, owners.get(0), owners.get(1), owners.get(2));
            }
        }
        lab.show(table);

        lab.check(
                "The range assignor left one member idle, with more partitions than members.", 1L, idle(views.get(0)));
        lab.check("The other two gave every member work.", 0L, idle(views.get(1)) + idle(views.get(2)));
        lab.say("""
                The range assignor shares out each topic by itself, and starts with the same member each time. The
                others share out the partitions of all topics together.""");
    }

    private static void start(Lab lab, ClientSettings settings, List<String> topics) {
        var stopping = new AtomicBoolean();
        Runnable member = () -> {
            try (var consumer =
                    new KafkaConsumer<>(settings.properties(), new StringDeserializer(), new StringDeserializer())) {
                consumer.subscribe(topics);
                while (!stopping.get()) {
                    consumer.poll(Duration.ofMillis(100));
                }
            }
        };
        lab.start(member, () -> stopping.set(true));
    }

    private static String owner(GroupView view, TopicPartition partition) {
        return view.members().stream()
                .filter(member -> member.owned().contains(partition))
                .map(GroupView.Member::name)
                .collect(joining(", "));
    }

    private static long idle(GroupView view) {
        return view.members().stream()
                .filter(member -> member.owned().isEmpty())
                .count();
    }
}
