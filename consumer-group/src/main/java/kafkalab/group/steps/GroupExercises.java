package kafkalab.group.steps;

import java.time.Duration;
import java.util.List;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Guarantees;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

/** How lesson 2's exercises are judged. */
public final class GroupExercises {
    private static final int WORK_MS = 25;
    private static final int POLL_INTERVAL_MS = 600;

    private GroupExercises() {}

    public static List<Exercise> all() {
        return List.of(
                new Exercise("share-the-work", "Two copies do everything twice", GroupExercises::shareTheWork),
                new Exercise("evicted", "A slow consumer dies of a failed commit", GroupExercises::evicted),
                new Exercise("quiet-restart", "One restart stops the whole group", GroupExercises::quietRestart));
    }

    private static void shareTheWork(CheckRun check) {
        var orders = Generator.orders(check, check.topic(4));
        var copies = List.of(check.start(), check.start());
        check.await("Of two copies, one or both handled nothing", "one copy has no partition", () -> {
            orders.send(4);
            return Await.until(
                    Duration.ofMillis(100),
                    () -> copies.stream().noneMatch(copy -> copy.keys().isEmpty()));
        });
        // If one has taken the other's place, that one is about to throw, and its exception says more than the repeats.
        check.await(
                "Two copies run, and the group has one member",
                "the copies are not members of one group",
                () -> check.lab().groups().members(check.group()).size() != 1);
        Guarantees.keepsPolling(check, "With two copies running", "the copies are not members of one group");
        Guarantees.commitsItsWork(check);
        Guarantees.skipsNoFailedRecord(check);
    }

    /** The handler's time is counted, not spent: on a busy machine, the clock could evict even a good answer. */
    private static void evicted(CheckRun check) {
        var lab = check.lab();
        // These records are small enough for a full poll of them to be one batch, which arrives whole.
        var backlog = lab.closeLater(
                        new Generator(lab.clientSettings().with("linger.ms", 10_000), check.topic(1), Feed.MESSAGES))
                .countingIn(check.tally());
        backlog.send(check.between(34, 38));
        var settings = lab.member(check.group()).with("max.poll.interval.ms", POLL_INTERVAL_MS);
        var process = check.start(settings, check.tally(), "--pretend-work", WORK_MS);
        check.awaitAllHandled(Guarantees.LOOP_ENDS);
        if (process.largestBatch() * WORK_MS >= POLL_INTERVAL_MS) {
            backlog.send(500); // It relies on a longer interval, which must then fit the largest batch too.
        }
        Guarantees.all(check);
    }

    private static void quietRestart(CheckRun check) {
        var groups = check.lab().groups();
        var stranger = "group.instance.id is not set, or is not the same after a restart";
        check.topic(2);
        var doomed = check.start("--argument", "host-a");
        check.start("--argument", "host-b");
        check.await("The copies on two hosts did not both get a partition", "they are not in the given group", () -> {
            var view = groups.describe(check.group());
            return view.isStable() && view.members().size() == 2 && view.owned().size() == 2;
        });
        var ids =
                groups.members(check.group()).stream().map(GroupView.Member::id).toList();
        var names = instanceIds(check);
        check.require(
                !names.contains(""),
                "The group knows its members by no lasting name, so a restarted copy would join as a stranger",
                stranger);

        check.kill(doomed);
        check.start("--argument", "host-a");
        check.await(
                "The restarted copy did not join",
                stranger,
                () -> groups.members(check.group()).stream().anyMatch(member -> !ids.contains(member.id())));
        check.require(
                instanceIds(check).equals(names),
                "The restarted copy joined as a stranger, and the group waits for the dead one",
                stranger);
        Guarantees.allButSafeClose(check);
    }

    /** Empty for a member that has none. */
    private static List<String> instanceIds(CheckRun check) {
        var groups = Await.result(check.lab()
                .admin()
                .describeConsumerGroups(List.of(check.group()))
                .all());
        return groups.values().stream()
                .flatMap(group -> group.members().stream())
                .map(member -> member.groupInstanceId().orElse(""))
                .sorted()
                .toList();
    }
}
