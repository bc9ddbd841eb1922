package kafkalab.seek.steps;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

/** How lesson 4's exercises are judged. */
public final class SeekExercises {
    private SeekExercises() {}

    public static List<Exercise> all() {
        return List.of(
                new Exercise("replay-once", "Every rebalance replays the topic", SeekExercises::replayOnce),
                new Exercise("quiet-partition", "Reading from a time fails at night", SeekExercises::quietPartition),
                new Exercise("find-the-end", "A read that never finds the end", SeekExercises::findTheEnd));
    }

    private static void replayOnce(CheckRun check) {
        var topic = check.topic(2);
        var orders = Generator.orders(check, topic);
        orders.send(check.between(10, 30));
        check.lab().groups().commit(check.group(), topic, orders.acknowledgedByPartition());
        check.start();
        check.finish(orders::send);
        check.rebalance();
        check.finish(orders::send);
        check.requireNoRepeats("After a second member joined and left");
    }

    private static void quietPartition(CheckRun check) {
        var topic = check.topic(2);
        var old = Generator.orders(check.lab(), topic);
        old.sendAged(check.between(10, 30), Duration.ofHours(8));
        var fresh = Generator.orders(check, topic);
        fresh.send(1);
        check.start("--argument", Instant.now().minus(Duration.ofHours(1)));
        check.awaitAllHandled();
        check.finish(fresh::send);
        check.require(
                check.tally().unexpected().isEmpty(),
                "Offsets " + check.tally().unexpected()
                        + " were handled, and they are hours older than the given time");
    }

    private static void findTheEnd(CheckRun check) {
        var lab = check.lab();
        var topic = check.topic(1);
        var writer =
                lab.closeLater(new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.ORDERS));
        writer.sendInTransaction(check.between(2, 5), false);
        writer.countingIn(check.tally()).sendInTransaction(check.between(5, 15), true);
        lab.await("the last marker", () -> check.lag() == writer.acknowledgedTotal() + 2);

        var child = check.mayEnd(check.start("--work", 10));
        check.await("Nothing was handled", () -> check.tally().handlings() > 0 || child.hasEnded());
        Generator.orders(lab, topic).send(10);
        check.await(
                "run() did not return",
                () -> child.hasEnded() || !check.tally().unexpected().isEmpty());
        check.require(
                check.tally().unexpected().isEmpty(),
                "It handled offsets " + check.tally().unexpected()
                        + ", which were aborted or were sent after it had started");
        check.requireReturned(child);
        check.require(
                check.tally().missing().isEmpty(),
                "run() returned without having handled offsets " + check.tally().missing());
    }
}
