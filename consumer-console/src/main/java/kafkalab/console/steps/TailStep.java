package kafkalab.console.steps;

import java.io.IOException;
import java.util.List;
import kafkalab.course.Lab;

public final class TailStep {
    private TailStep() {}

    public static void run(Lab lab) throws IOException {
        var topic = "--topic " + lab.topic("tail", 1);
        var inGroup = topic + " --group " + lab.group("g") + " --from-beginning --exit-at-end";

        var early = CommandWindow.produce(lab, topic, "one", "two");
        var tail = CommandWindow.consume(lab, topic + " --max-messages 1").awaitNotice("Started at the end");
        var late = CommandWindow.produce(lab, topic, "three");
        tail.awaitEnd();
        var first = CommandWindow.consume(lab, inGroup).awaitEnd();
        var second = CommandWindow.consume(lab, inGroup).awaitEnd();

        lab.say(
                "Lines with > are typed, and lines with # are notices on stderr. \"three\" is sent while the consumer waits.");
        List.of(early, tail, late, first, second).forEach(lab::show);

        lab.check(
                "Without a flag, the consumer printed only what was sent after it started.",
                List.of("three"),
                tail.printed());
        lab.check(
                "With --from-beginning, a new group got everything.", List.of("one", "two", "three"), first.printed());
        lab.check("The same command a second time printed nothing.", List.of(), second.printed());
        lab.say("--from-beginning only sets auto.offset.reset=earliest, and a commit beats that.");
    }
}
