package kafkalab.commit.steps;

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
        trial.await("It did not poll again", () -> trial.polls().haveReturned(0, count));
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
                () -> failed.hasEnded() || (trial.tally().isHandled(0, count - 1) && trial.hasCommittedPast(failing)));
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
        requireNoLossAfterFailure(trial);
    }

    /** close() calls the listener too, and by then the handler may have thrown halfway through a batch. */
    private static void requireNoLossAfterFailure(Trial trial) {
        var group = trial.lab().group("failing");
        var handled = trial.tally().fresh();
        int failing = trial.between(5, 15);
        var failed = trial.mayEnd(trial.start(trial.lab().member(group), handled, "--fail-at", failing));
        var threw = "The handler threw at offset " + failing;
        trial.await(threw + ", and run() did not end", failed::hasEnded);
        var lost = handled.lostBelow(trial.lab().groups().committed(group, trial.topic()));
        trial.require(
                lost.isEmpty(),
                threw + ", and offsets " + lost + " were committed although they were never handled.\n"
                        + "close() calls onPartitionsRevoked too, so commit only what the handler has finished");
    }
}
