package kafkalab.basic.steps;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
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

    private static void pollLoop(CheckRun check) {
        var orders = Generator.orders(check, check.topic(2));
        orders.send(check.between(10, 30));
        check.start();
        check.awaitAllHandled();
        check.finish(orders::send);
        check.requireNoRepeats("With nothing going wrong");
    }

    private static void silentGroup(CheckRun check) {
        var topic = check.topic(1);
        var orders = Generator.orders(check, topic);
        orders.send(check.between(10, 30));
        long committed = check.between(3, 9);
        var oldGroup = check.lab().group("old");
        check.lab().groups().commit(oldGroup, topic, Map.of(0, committed));

        var inOldGroup = new Tally();
        check.start();
        check.start(check.lab().member(oldGroup), inOldGroup);
        check.await("Not even a new record was handled", () -> {
            orders.send(1);
            return Await.until(
                    Duration.ofMillis(100), () -> check.tally().handlings() > 0 && inOldGroup.handlings() > 0);
        });
        check.finish(orders::send);
        check.await(
                "A group that had committed did not reach the end of the topic",
                () -> inOldGroup.isHandled(0, orders.acknowledgedTotal() - 1));
        check.require(
                inOldGroup.isHandled(0, committed) && !inOldGroup.isHandled(0, committed - 1),
                "A group that had committed " + committed + " handled offsets " + inOldGroup.handled());
    }

    private static void wrongKey(CheckRun check) {
        var lab = check.lab();
        lab.closeLater(new Generator(lab.clientSettings(), check.topic(1), Feed.MESSAGES))
                .countingIn(check.tally())
                .send(check.between(10, 30));
        var keys = new ConcurrentSkipListMap<Long, String>();
        Consumer<Event> noteKey = event -> {
            if (event.kind() == Event.Kind.HANDLED) {
                keys.put(event.offset(), event.key());
            }
        };
        check.start(lab.member(check.group()), noteKey.andThen(check.tally()));
        check.awaitAllHandled();
        keys.forEach((offset, key) -> check.require(
                key.equals(String.valueOf(offset + 1)),
                "The key at offset " + offset + " is the number " + (offset + 1) + ", but the handler got \"" + key
                        + "\""));
    }

    private static void cleanExit(CheckRun check) {
        var topic = check.topic(1);
        Generator.orders(check, topic).send(check.between(10, 30));
        var child = check.start();
        check.awaitAllHandled();
        check.mayEnd(child).askToStop();
        check.await("run() did not return after shutdown()", child::hasEnded);
        check.requireReturned(child);

        check.require(
                check.lab().groups().members(check.group()).isEmpty(),
                "run() returned, but the group still counts it as a member, and will for 45 s");
        long lag = check.lab().groups().lag(check.group(), topic);
        check.require(lag == 0, "It left the group with " + lag + " handled records not committed");
    }
}
