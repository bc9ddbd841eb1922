package kafkalab.commit.exercises;

import java.util.List;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Trial;
import kafkalab.producer.data.Generator;

/** How lesson 3's exercises are judged. */
public final class CommitExercises {
    private CommitExercises() {}

    public static List<Exercise> all() {
        return List.of(
                new Exercise("off-by-one", "Every restart repeats one record", CommitExercises::offByOne),
                new Exercise("commit-in-finally", "An exception loses records", CommitExercises::commitInFinally),
                new Exercise("commit-on-revoke", "A new member causes repeats", CommitExercises::commitOnRevoke));
    }

    private static void offByOne(Trial trial) {
        var orders = Generator.orders(trial, trial.topic(1));
        int count = trial.between(10, 30);
        orders.send(count);
        var doomed = trial.start("--hang-at", count);
        trial.awaitAllHandled();
        orders.send(1);
        trial.await("It did not poll again", () -> trial.hasPolled(0, count));
        trial.awaitCommitPast(count);
        trial.crash(doomed);

        trial.start();
        trial.finish(orders::send);
        trial.requireNoRepeats("After a kill between two batches");
    }

    private static void commitInFinally(Trial trial) {
        var orders = Generator.orders(trial, trial.topic(1));
        int count = trial.between(20, 30);
        int failing = trial.between(5, 15);
        orders.send(count);
        var failed = trial.mayEnd(trial.start("--fail-at", failing));
        trial.await(
                "The handler threw at offset " + failing + ", and run() did not end",
                () -> failed.hasEnded() || trial.tally().isHandled(0, count - 1));
        trial.awaitCommitPast(failing);
        trial.require(
                failed.hasEnded(),
                "The handler threw at offset " + failing + ", and run() went on without that record");
        trial.crash(failed);

        trial.start();
        trial.finish(orders::send);
        trial.awaitCommitted();
    }

    private static void commitOnRevoke(Trial trial) {
        var orders = Generator.orders(trial, trial.topic(2));
        orders.send(trial.between(100, 300));
        trial.start();
        trial.awaitAllHandled();
        trial.rebalance();
        trial.finish(orders::send);
        trial.requireNoRepeats("After a second member joined and left");
    }
}
