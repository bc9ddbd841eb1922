package kafkalab.seek.steps;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Trial;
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

    private static void replayOnce(Trial trial) {
        var topic = trial.topic(2);
        var orders = Generator.orders(trial, topic);
        orders.send(trial.between(10, 30));
        trial.lab().groups().commit(trial.group(), topic, orders.acknowledgedByPartition());
        trial.start();
        trial.finish(orders::send);
        trial.rebalance();
        trial.finish(orders::send);
        trial.requireNoRepeats("After a second member joined and left");
    }

    private static void quietPartition(Trial trial) {
        var topic = trial.topic(2);
        var old = Generator.orders(trial.lab(), topic);
        old.sendAged(trial.between(10, 30), Duration.ofHours(8));
        var fresh = Generator.orders(trial, topic);
        fresh.send(1);
        trial.start("--argument", Instant.now().minus(Duration.ofHours(1)));
        trial.awaitAllHandled();
        trial.finish(fresh::send);
        trial.require(
                trial.tally().unexpected().isEmpty(),
                "Offsets " + trial.tally().unexpected()
                        + " were handled, and they are hours older than the given time");
    }

    private static void findTheEnd(Trial trial) {
        var lab = trial.lab();
        var topic = trial.topic(1);
        var writer =
                lab.closeLater(new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.ORDERS));
        writer.sendInTransaction(trial.between(2, 5), false);
        writer.countingIn(trial.tally()).sendInTransaction(trial.between(5, 15), true);
        lab.await("the last marker", () -> trial.lag() == writer.acknowledgedTotal() + 2);

        var child = trial.mayEnd(trial.start("--work", 10));
        trial.await("Nothing was handled", () -> trial.tally().handlings() > 0 || child.hasEnded());
        Generator.orders(lab, topic).send(10);
        trial.await(
                "run() did not return",
                () -> child.hasEnded() || !trial.tally().unexpected().isEmpty());
        trial.require(
                trial.tally().unexpected().isEmpty(),
                "It handled offsets " + trial.tally().unexpected()
                        + ", which were aborted or were sent after it had started");
        trial.requireReturned(child);
        trial.require(
                trial.tally().missing().isEmpty(),
                "run() returned without having handled offsets " + trial.tally().missing());
    }
}
