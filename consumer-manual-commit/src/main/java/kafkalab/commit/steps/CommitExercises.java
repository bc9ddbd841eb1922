package kafkalab.commit.steps;

import java.util.List;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Guarantees;
import kafkalab.course.exercise.Point;
import kafkalab.course.exercise.SecondMember;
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
        Generator.orders(check, check.topic(2)).send(check.between(20, 30));
        var doomed = check.start("--hold-at", Point.MID_BATCH);
        check.awaitHeld(doomed, Guarantees.LOOP_ENDS);
        check.require(
                doomed.waitedForItsLastCommit(),
                "It began a record while the commit of the last one was not confirmed, so a kill can repeat that",
                "only commitSync waits for the broker");
        check.crash(doomed);

        check.start();
        Guarantees.all(
                check,
                "After a kill in the middle of a batch",
                doomed.commits().isEmpty()
                        ? "it no longer commits after each record"
                        : "a commit names the next record to read, not the last one that was read");
    }

    private static void commitInFinally(CheckRun check) {
        Generator.orders(check, check.topic(2)).send(check.between(20, 30));
        var process = check.start();
        Guarantees.all(check);
        check.require(
                process.hasThrown(),
                "The handler threw, and run() did not end with that exception",
                "a catch block keeps it, so nobody learns that the service must be restarted");
    }

    private static void commitOnRevoke(CheckRun check) {
        var groups = check.lab().groups();
        var orders = Generator.orders(check, check.topic(2));
        orders.send(check.between(100, 300));
        var process = check.start();
        Guarantees.keepsPolling(check);
        check.require(
                process.commits().isEmpty(),
                "It committed long before 1,000 records, with no rebalance in sight",
                "committing more often costs the round trips that this consumer is meant to save");

        try (var second = new SecondMember(check)) {
            orders.send(4);
            second.work();
            check.awaitAllHandled(Guarantees.LOOP_ENDS);
            check.requireNoRepeats(
                    "After a second member joined",
                    "onPartitionsRevoked does not commit the next offset of each partition");
        }
        Guarantees.keepsPolling(
                check,
                "After a second member joined and left",
                "it commits old offsets for a partition that another member has read since. Forget them");

        var before = process.commits();
        orders.send(1000);
        check.awaitUnlessSettled(
                process,
                "It handled 1,000 more records without a commit",
                "the commit in the loop is gone, so a crash would repeat everything",
                () -> !process.commits().equals(before));

        orders.send(4);
        check.awaitAllHandled(Guarantees.LOOP_ENDS);
        groups.evictAll(check.group());
        check.await(
                "After it was evicted, it did not join again",
                "it has stopped polling",
                () -> !groups.members(check.group()).isEmpty());
        Guarantees.skipsNoFailedRecord(check);
        Guarantees.closedSafely(check);
    }
}
