package kafkalab.basic.steps;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Trial;
import kafkalab.crash.Event;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

/** How lesson 1's exercises are judged. */
public final class BasicExercises {
    private BasicExercises() {}

    public static List<Exercise> all() {
        return List.of(
                new Exercise("poll-loop", "Write the poll loop", BasicExercises::pollLoop),
                new Exercise("silent-group", "A new group sees no old records", BasicExercises::silentGroup),
                new Exercise("wrong-key", "The keys are gibberish", BasicExercises::wrongKey),
                new Exercise("clean-exit", "A shutdown that never leaves the group", BasicExercises::cleanExit));
    }

    private static void pollLoop(Trial trial) {
        var orders = Generator.orders(trial, trial.topic(2));
        orders.send(trial.between(10, 30));
        trial.start();
        trial.awaitAllHandled();
        trial.finish(orders::send);
        trial.requireNoRepeats("With nothing going wrong");
    }

    private static void silentGroup(Trial trial) {
        var topic = trial.topic(1);
        var orders = Generator.orders(trial, topic);
        orders.send(trial.between(10, 30));
        long committed = trial.between(3, 9);
        var oldGroup = trial.lab().group("old");
        trial.lab().groups().commit(oldGroup, topic, Map.of(0, committed));

        var inOldGroup = new Tally();
        trial.start();
        trial.start(trial.lab().member(oldGroup), inOldGroup);
        trial.await("Not even a new record was handled", () -> {
            orders.send(1);
            return Await.until(
                    Duration.ofMillis(100), () -> trial.tally().handlings() > 0 && inOldGroup.handlings() > 0);
        });
        trial.finish(orders::send);
        trial.await(
                "A group that had committed did not reach the end of the topic",
                () -> inOldGroup.isHandled(0, orders.acknowledgedTotal() - 1));
        trial.require(
                inOldGroup.isHandled(0, committed) && !inOldGroup.isHandled(0, committed - 1),
                "A group that had committed " + committed + " handled offsets " + inOldGroup.handled());
    }

    private static void wrongKey(Trial trial) {
        var lab = trial.lab();
        lab.closeLater(new Generator(lab.clientSettings(), trial.topic(1), Feed.MESSAGES))
                .countingIn(trial.tally())
                .send(trial.between(10, 30));
        var keys = new ConcurrentSkipListMap<Long, String>();
        Consumer<Event> noteKey = event -> {
            if (event.kind() == Event.Kind.HANDLED) {
                keys.put(event.offset(), event.key());
            }
        };
        trial.start(lab.member(trial.group()), noteKey.andThen(trial.tally()));
        trial.awaitAllHandled();
        keys.forEach((offset, key) -> trial.require(
                key.equals(String.valueOf(offset + 1)),
                "The key at offset " + offset + " is the number " + (offset + 1) + ", but the handler got \"" + key
                        + "\""));
    }

    private static void cleanExit(Trial trial) {
        var topic = trial.topic(1);
        Generator.orders(trial, topic).send(trial.between(10, 30));
        var child = trial.start();
        trial.awaitAllHandled();
        trial.mayEnd(child).askToStop();
        trial.await("run() did not return after shutdown()", child::hasEnded);
        trial.requireReturned(child);

        trial.require(
                trial.lab().groups().members(trial.group()).isEmpty(),
                "run() returned, but the group still counts it as a member, and will for 45 s");
        long lag = trial.lab().groups().lag(trial.group(), topic);
        trial.require(lag == 0, "It left the group with " + lag + " handled records not committed");
    }
}
