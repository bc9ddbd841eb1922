package kafkalab.basic.steps;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class OffsetResetStep {
    private static final List<String> POLICIES = List.of("earliest", "by_duration:PT1H", "latest", "none");

    private OffsetResetStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("reset", 1);
        var generator = lab.closeLater(new Generator(lab.clientSettings(), topic, Feed.MESSAGES));
        generator.sendAged(5, Duration.ofHours(2));
        generator.send(5);

        var inNewGroups = new ArrayList<RunningReader<Integer>>();
        var inOldGroups = new ArrayList<RunningReader<Integer>>();
        for (var policy : POLICIES) {
            var oldGroup = lab.group("old-" + POLICIES.indexOf(policy));
            lab.groups().commit(oldGroup, topic, Map.of(0, 3L));
            inOldGroups.add(start(lab, oldGroup, topic, policy));
            inNewGroups.add(start(lab, lab.group("new-" + POLICIES.indexOf(policy)), topic, policy));
        }
        // Its first automatic commit tells us that the consumer with "latest" has found its place.
        var latest = lab.group("new-" + POLICIES.indexOf("latest"));
        lab.await(
                "the consumers to find their places",
                () -> !lab.groups().committed(latest, topic).isEmpty());
        generator.send(1);

        var newStarts = firstOffsets(lab, inNewGroups);
        var oldStarts = firstOffsets(lab, inOldGroups);
        lab.say("""
                Offsets 0-4 are two hours old and 5-9 are fresh. Eight consumers start, each in a group of
                its own. After that, offset 10 is sent. The first thing that each consumer got:""");
        var table = new Table("auto.offset.reset", "in a new group", "in a group that had committed 3");
        for (int i = 0; i < POLICIES.size(); i++) {
            table.row(POLICIES.get(i), newStarts.get(i), oldStarts.get(i));
        }
        lab.show(table);
        lab.check(
                "In a new group, the setting decides: the start, an hour back, the end, or an exception.",
                List.of("offset 0", "offset 5", "offset 10", "NoOffsetForPartitionException"),
                newStarts);
        lab.check("A committed offset beats all four.", Collections.nCopies(4, "offset 3"), oldStarts);
        lab.say("""
                The setting counts only when there is no committed offset, or that offset is no longer in
                the log. Kafka's default is latest, which is why a new consumer so often prints nothing.""");
    }

    private static RunningReader<Integer> start(Lab lab, String group, String topic, String policy) {
        var settings = lab.member(group).with("auto.offset.reset", policy).with("auto.commit.interval.ms", 100);
        return RunningReader.sampleConsumerAtRisk(lab, settings, topic);
    }

    private static List<String> firstOffsets(Lab lab, List<RunningReader<Integer>> readers) {
        return readers.stream()
                .map(reader -> reader.outcome(lab, record -> "offset " + record.offset()))
                .toList();
    }
}
