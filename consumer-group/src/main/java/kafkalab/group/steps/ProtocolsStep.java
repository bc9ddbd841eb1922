package kafkalab.group.steps;

import java.time.Duration;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.Table;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.course.view.Timeline;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;

public final class ProtocolsStep {
    private static final Duration BUSY = Duration.ofMillis(1500);
    private static final int COLUMNS = 70;
    private static final int ENOUGH = 50;

    private ProtocolsStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("protocols", JoinExperiment.PARTITIONS);
        var generator = Generator.orders(lab, topic);
        lab.start(() -> generator.sendSteadily(300), generator::shutdown);

        var calm = threeGroups(lab, topic, "calm");
        calm.forEach(JoinExperiment::addC);
        calm.forEach(JoinExperiment::settle);
        var calmPauses = calm.stream().map(JoinExperiment::pauseOfB).toList();
        calm.forEach(JoinExperiment::askToStop);

        var busy = threeGroups(lab, topic, "busy");
        long from = Await.now();
        Await.pause(Duration.ofMillis(200)); // Some normal running, for the picture.
        busy.forEach(JoinExperiment::holdA);
        busy.forEach(JoinExperiment::addC);
        busy.forEach(JoinExperiment::awaitC);
        busy.get(0).awaitBWithoutPartitions();
        var byB = handledByBWhileAIsBusy(busy);
        busy.forEach(JoinExperiment::releaseA);
        busy.forEach(JoinExperiment::settle);
        Await.pause(Duration.ofMillis(200));
        long to = Await.now();

        lab.say("""
                This step is about all three protocols, and runs a group for each. A is stuck in its handler
                for %s, and meanwhile C joins. A letter is a member handling records; a dot is nobody.""".formatted(Figures.seconds(BUSY.toMillis())));
        for (var join : busy) {
            lab.show(join.protocol + "\n" + String.join("\n", join.timeline.draw(from, to, COLUMNS))
                    + (join == busy.get(2) ? "\n" + Timeline.axis(from, to, COLUMNS) : ""));
        }
        var table = new Table("protocol", "partitions revoked", "pause in those B keeps", "the same, with A not busy");
        for (int i = 0; i < busy.size(); i++) {
            table.row(
                    busy.get(i).protocol,
                    busy.get(i).revoked(),
                    busy.get(i).pauseOfB() + " ms",
                    calmPauses.get(i) + " ms");
        }
        lab.show(table);

        lab.check(
                "Eager revoked all six partitions. The others revoked only the two that moved.",
                List.of(6L, 2L, 2L),
                busy.stream().map(JoinExperiment::revoked).toList());
        lab.check("Under eager, B stood still while the group waited for A.", "0 records", byB.get(0) + " records");
        lab.check(
                "Under the other two, B worked on.",
                Math.min(byB.get(1), byB.get(2)) >= ENOUGH,
                ENOUGH + " records or more under each",
                byB.subList(1, 3));
        lab.say("""
                With no busy member, eager is no slower: it needs one quick round, and the others need two. What
                they buy is that one slow member no longer stops the whole group.""");
    }

    /** On a machine that is slow, A stays busy for longer, so that the others get their chance. */
    private static List<Long> handledByBWhileAIsBusy(List<JoinExperiment> groups) {
        var before = groups.stream().map(JoinExperiment::handledByB).toList();
        IntToLongFunction since = group -> groups.get(group).handledByB() - before.get(group);
        Await.pause(BUSY);
        Await.until(Duration.ofSeconds(20), () -> Math.min(since.applyAsLong(1), since.applyAsLong(2)) >= ENOUGH);
        return IntStream.range(0, groups.size()).mapToLong(since).boxed().toList();
    }

    private static List<JoinExperiment> threeGroups(Lab lab, String topic, String round) {
        var eager = lab.member(lab.group(round + "-eager"), Protocol.CLASSIC)
                .with("partition.assignment.strategy", RangeAssignor.class.getName());
        var cooperative = lab.member(lab.group(round + "-cooperative"), Protocol.CLASSIC)
                .with("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
        var kip848 = lab.member(lab.group(round + "-kip-848"), Protocol.CONSUMER);

        var groups = List.of(
                new JoinExperiment(lab, "classic, eager", topic, eager),
                new JoinExperiment(lab, "classic, cooperative", topic, cooperative),
                new JoinExperiment(lab, "consumer (KIP-848)", topic, kip848));
        groups.forEach(JoinExperiment::settle);
        return groups;
    }
}
