package kafkalab.seek.steps;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Generator;
import kafkalab.seek.GroupRewinder;
import org.apache.commons.lang3.exception.ExceptionUtils;

public final class RewindGroupStep {
    private RewindGroupStep() {}

    public static void run(Lab lab) throws InterruptedException {
        var topic = lab.topic("rewind", 1);
        var group = lab.group("rewind");
        var generator = Generator.orders(lab, topic);
        generator.sendAged(6, Duration.ofHours(2));
        generator.send(4);

        var member = OrdinaryMember.start(lab, group, topic, new RecordingHandler());
        lab.awaitNoLag(group, topic);
        var whileRunning = rewindAnHour(lab, group, topic);
        var committedThen = lab.groups().committed(group, topic).get(0);

        member.stop();
        lab.await("the group to be empty", () -> lab.groups().members(group).isEmpty());
        var whenStopped = rewindAnHour(lab, group, topic);
        var committedNow = lab.groups().committed(group, topic).get(0);

        var seen = new RecordingHandler();
        OrdinaryMember.start(lab, group, topic, seen);
        seen.await(lab, 0, 9);

        lab.say("A group has read offsets 0-9, of which 6-9 are from the last hour. GroupRewinder goes back an hour:");
        lab.show(new Table("the group is", "the broker's answer", "committed offset")
                .row("running", whileRunning, committedThen)
                .row("stopped", whenStopped, committedNow));

        lab.check(
                "While the group ran, the broker refused, and the commit stayed.",
                List.of("UnknownMemberIdException", 10L),
                Arrays.asList(whileRunning, committedThen));
        lab.check(
                "Once it had stopped, the rewind worked: its next member read the last hour again.",
                "6-9",
                seen.offsets(0));
        lab.say("""
                A rewind is a commit from someone who is not a member. Running members would not notice it, and
                would overwrite it with their next commit, so the broker allows it only in an empty group.""");
    }

    private static String rewindAnHour(Lab lab, String group, String topic) throws InterruptedException {
        try {
            GroupRewinder.rewind(lab.admin(), group, topic, Instant.now().minus(Duration.ofHours(1)));
            return "done";
        } catch (ExecutionException e) {
            return ExceptionUtils.getRootCause(e).getClass().getSimpleName();
        }
    }
}
