package kafkalab.commit.steps;

import java.util.function.Consumer;
import kafkalab.client.cli.Table;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.NoCommitOnRevokeMistake;
import kafkalab.commit.PeriodicCommitConsumer;
import kafkalab.course.Lab;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public final class RebalanceStep {
    private static final int RECORDS = 100;

    private RebalanceStep() {}

    public static void run(Lab lab) {
        var without = joinWithoutCommit(lab);
        var with = joinWithCommit(lab, "revoked", false);
        var evicted = joinWithCommit(lab, "lost", true);

        lab.say("A has handled 100 records from two partitions, and its ten-second commit is not due yet. Then:");
        lab.show(new Table("A's listener", "what happens", "lost", "repeated")
                .row(
                        "does not commit",
                        "B joins",
                        without.missing().count(),
                        without.repeated().count())
                .row(
                        "commits when revoked",
                        "B joins",
                        with.missing().count(),
                        with.repeated().count())
                .row(
                        "commits when revoked",
                        "A hangs and is evicted, B takes over",
                        evicted.missing().count(),
                        evicted.repeated().count()));

        lab.check(
                "Without a commit on revocation, a mere join repeated records.",
                without.repeated().count() >= 50,
                "50 or 100",
                without);
        lab.check("With one, nothing was repeated.", "lost none, repeated none", with.toString());
        lab.check(
                "An evicted member got no chance to commit, and all its work was repeated.",
                evicted.repeated().count() >= RECORDS,
                "100 or more",
                evicted);
        lab.say("""
                onPartitionsRevoked is called while the partitions are still yours: commit there.
                onPartitionsLost is called when they no longer are: only forget them.""");
    }

    private static Tally joinWithoutCommit(Lab lab) {
        return join(lab, "forgetful", false, (settings, topic, handler) -> {
            var example = new NoCommitOnRevokeMistake(settings.properties(), topic, handler);
            lab.start(example, example::shutdown);
        });
    }

    private static Tally joinWithCommit(Lab lab, String name, boolean hang) {
        return join(lab, name, hang, (settings, topic, handler) -> {
            var example = new PeriodicCommitConsumer(settings.properties(), topic, handler);
            lab.start(example, example::shutdown);
        });
    }

    private interface Starter {
        void start(ClientSettings settings, String topic, Consumer<ConsumerRecord<String, String>> handler);
    }

    private static Tally join(Lab lab, String name, boolean hang, Starter members) {
        var topic = lab.topic(name, 2);
        var group = lab.group(name);
        var tally = new Tally();
        var generator = Generator.orders(lab, topic).countingIn(tally);
        var gate = lab.gate();
        generator.send(RECORDS);

        members.start(
                hang ? lab.member(group).with("max.poll.interval.ms", 1500) : lab.member(group), topic, record -> {
                    if (hang && record.offset() == RECORDS / 2) {
                        gate.pass();
                    }
                    tally.handled(record);
                });
        lab.await("A to handle everything", () -> tally.missing().isEmpty());
        if (hang) {
            generator.send(1);
            lab.await("A to be evicted", () -> lab.groups().members(group).isEmpty());
        }

        members.start(lab.member(group), topic, tally::handled);
        lab.awaitGroup(group, hang ? 1 : 2, 2);
        generator.send(2); // Whoever has handled these has been through all that comes before them.
        lab.await("two more records", () -> tally.missing().isEmpty());
        return tally;
    }
}
