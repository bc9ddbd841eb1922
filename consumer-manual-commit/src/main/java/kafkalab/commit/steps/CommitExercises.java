package kafkalab.commit.steps;

import java.util.List;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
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

    private static void offByOne(CheckRun check) {
        var orders = Generator.orders(check, check.topic(1));
        int count = check.between(10, 30);
        orders.send(count);
        var doomed = check.start("--hang-at", count);
        check.awaitAllHandled();
        orders.send(1);
        check.await("It did not poll again", () -> check.polls().haveReturned(0, count));
        check.awaitCommitPast(count);
        check.crash(doomed);

        check.start();
        check.finish(orders::send);
        check.requireNoRepeats("After a kill between two batches");
    }

    private static void commitInFinally(CheckRun check) {
        var orders = Generator.orders(check, check.topic(1));
        int count = check.between(20, 30);
        int failing = check.between(5, 15);
        orders.send(count);
        var failed = check.mayEnd(check.start("--fail-at", failing));
        check.await(
                "The handler threw at offset " + failing + ", and run() did not end",
                () -> failed.hasEnded() || (check.tally().isHandled(0, count - 1) && check.hasCommittedPast(failing)));
        check.require(
                failed.hasEnded(),
                "The handler threw at offset " + failing + ", and run() went on without that record");
        check.crash(failed);

        check.start();
        check.finish(orders::send);
        check.awaitCommitted();
    }

    private static void commitOnRevoke(CheckRun check) {
        var orders = Generator.orders(check, check.topic(2));
        orders.send(check.between(100, 300));
        check.start();
        check.awaitAllHandled();
        check.rebalance();
        check.finish(orders::send);
        check.requireNoRepeats("After a second member joined and left");
        requireNoLossAfterFailure(check);
    }

    /** close() calls the listener too, and by then the handler may have thrown halfway through a batch. */
    private static void requireNoLossAfterFailure(CheckRun check) {
        var group = check.lab().group("failing");
        var handled = check.tally().fresh();
        int failing = check.between(5, 15);
        var failed = check.mayEnd(check.start(check.lab().member(group), handled, "--fail-at", failing));
        var threw = "The handler threw at offset " + failing;
        check.await(threw + ", and run() did not end", failed::hasEnded);
        var lost = handled.lostBelow(check.lab().groups().committed(group, check.topic()));
        check.require(
                lost.isEmpty(),
                threw + ", and offsets " + lost + " were committed although they were never handled.\n"
                        + "close() calls onPartitionsRevoked too, so commit only what the handler has finished");
    }
}
