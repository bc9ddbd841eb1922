package kafkalab.group.steps;

import java.time.Duration;
import java.util.List;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Trial;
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

    private static void shareTheWork(Trial trial) {
        var orders = Generator.orders(trial, trial.topic(4));
        var copies = List.of(new Tally(), new Tally());
        copies.forEach(copy -> trial.start(trial.lab().member(trial.group()), copy.andThen(trial.tally())));
        trial.await("Of two copies, one or both handled nothing", () -> {
            orders.send(4);
            return Await.until(Duration.ofMillis(100), () -> copies.stream().allMatch(copy -> copy.handlings() > 0));
        });
        trial.finish(orders::send);
        trial.requireNoRepeats("With two copies running");
    }

    private static void evicted(Trial trial) {
        // A busy machine could evict even a good answer, so small batches are judged by their size alone.
        var orders = Generator.orders(trial, trial.topic(1));
        orders.send(trial.between(34, 38));
        var unhurried = trial.start();
        trial.awaitAllHandled();
        trial.awaitCommitted();
        trial.requireNoRepeats("With nothing going wrong");
        if (trial.polls().largest() * WORK_MS < POLL_INTERVAL_MS) {
            return;
        }

        trial.crash(unhurried);
        orders.send(trial.between(34, 38));
        var hurried = trial.lab().member(trial.group()).with("max.poll.interval.ms", POLL_INTERVAL_MS);
        trial.start(hurried, trial.tally(), "--work", WORK_MS);
        trial.awaitAllHandled();
        trial.await(
                "All was handled, but not committed",
                () -> trial.lag() == 0 || !trial.tally().repeated().isEmpty());
        trial.requireNoRepeats("After it was evicted from its group");
    }

    private static void quietRestart(Trial trial) {
        var groups = trial.lab().groups();
        var orders = Generator.orders(trial, trial.topic(2));
        var doomed = trial.start("--argument", "host-a");
        trial.start("--argument", "host-b");
        trial.await("The copies on two hosts did not both get a partition", () -> {
            var view = groups.describe(trial.group());
            return view.isStable() && view.members().size() == 2;
        });
        var before =
                groups.members(trial.group()).stream().map(GroupView.Member::id).toList();

        trial.mayEnd(doomed).close();
        trial.start("--argument", "host-a");
        trial.await(
                "The restarted copy did not join",
                () -> groups.members(trial.group()).stream().anyMatch(member -> !before.contains(member.id())));
        var view = groups.describe(trial.group());
        trial.require(
                view.members().size() == 2 && view.isStable(),
                "The restarted copy joined as a stranger. The group counts "
                        + view.members().size() + " members, and is rebalancing");
        trial.finish(orders::send);
    }
}
