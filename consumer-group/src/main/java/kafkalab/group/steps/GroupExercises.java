package kafkalab.group.steps;

import java.time.Duration;
import java.util.List;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
import kafkalab.crash.Tally;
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
        var copies = List.of(new Tally(), new Tally());
        copies.forEach(copy -> check.start(check.lab().member(check.group()), copy.andThen(check.tally())));
        check.await("Of two copies, one or both handled nothing", () -> {
            orders.send(4);
            return Await.until(Duration.ofMillis(100), () -> copies.stream().allMatch(copy -> copy.handlings() > 0));
        });
        check.finish(orders::send);
        check.requireNoRepeats("With two copies running");
    }

    private static void evicted(CheckRun check) {
        // A busy machine could evict even a good answer, so small batches are judged by their size alone.
        var orders = Generator.orders(check, check.topic(1));
        orders.send(check.between(34, 38));
        var unhurried = check.start();
        check.awaitAllHandled();
        check.awaitCommitted();
        check.requireNoRepeats("With nothing going wrong");
        if (check.polls().largest() * WORK_MS < POLL_INTERVAL_MS) {
            return;
        }

        check.crash(unhurried);
        orders.send(check.between(34, 38));
        var hurried = check.lab().member(check.group()).with("max.poll.interval.ms", POLL_INTERVAL_MS);
        check.start(hurried, check.tally(), "--work", WORK_MS);
        check.awaitAllHandled();
        check.await(
                "All was handled, but not committed",
                () -> check.lag() == 0 || !check.tally().repeated().isEmpty());
        check.requireNoRepeats("After it was evicted from its group");
    }

    private static void quietRestart(CheckRun check) {
        var groups = check.lab().groups();
        var orders = Generator.orders(check, check.topic(2));
        var doomed = check.start("--argument", "host-a");
        check.start("--argument", "host-b");
        check.await("The copies on two hosts did not both get a partition", () -> {
            var view = groups.describe(check.group());
            return view.isStable() && view.members().size() == 2;
        });
        var before =
                groups.members(check.group()).stream().map(GroupView.Member::id).toList();

        check.mayEnd(doomed).close();
        check.start("--argument", "host-a");
        check.await(
                "The restarted copy did not join",
                () -> groups.members(check.group()).stream().anyMatch(member -> !before.contains(member.id())));
        var view = groups.describe(check.group());
        check.require(
                view.members().size() == 2 && view.isStable(),
                "The restarted copy joined as a stranger. The group counts "
                        + view.members().size() + " members, and is rebalancing");
        check.finish(orders::send);
    }
}
