package kafkalab.commit.steps;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.Table;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.AtLeastOnceConsumer;
import kafkalab.commit.AtMostOnceConsumer;
import kafkalab.commit.AutoCommitConsumer;
import kafkalab.commit.cli.DatabaseCommand;
import kafkalab.commit.cli.OrderBook;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.crash.Child;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class CrashStep {
    private static final int RECORDS = 50;
    private static final int CRASH_AT = 25;

    private record Trial(String name, Class<?> command, ClientSettings settings, List<String> options, Tally tally) {
        Child start(Lab lab, String... more) {
            return lab.spawn(
                    command,
                    settings,
                    tally,
                    Stream.concat(options.stream(), Stream.of(more)).toArray());
        }

        String group() {
            return settings.get("group.id").orElseThrow();
        }
    }

    private CrashStep() {}

    public static void run(Lab lab) throws SQLException {
        var topic = lab.topic("crash", 1);
        var sent = Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, RECORDS);
        var file = TempFiles.folder("crash").resolve("orders.db");
        var options = List.of("--topic", topic);

        var auto = lab.member(lab.group("auto"), Protocol.CLASSIC).with("auto.commit.interval.ms", 3_600_000);
        var trials = List.of(
                new Trial("by a timer", AutoCommitConsumer.class, inTens(auto), options, sent.fresh()),
                new Trial(
                        "before the work",
                        AtMostOnceConsumer.class,
                        inTens(lab.member(lab.group("before"))),
                        options,
                        sent.fresh()),
                new Trial(
                        "after the work",
                        AtLeastOnceConsumer.class,
                        inTens(lab.member(lab.group("after"))),
                        options,
                        sent.fresh()),
                new Trial(
                        "in the database",
                        DatabaseCommand.class,
                        inTens(lab.member(lab.group("database"))),
                        List.of("--topic", topic, "--database", file.toString()),
                        sent.fresh()));

        var doomed = trials.stream()
                .map(trial -> trial.start(lab, "--crash-at", String.valueOf(CRASH_AT)))
                .toList();
        lab.await("all four to crash", () -> doomed.stream().allMatch(Child::hasEnded));
        trials.forEach(trial -> lab.groups().evictAll(trial.group())); // Saves waiting for their sessions to time out.

        var before = trials.stream().map(trial -> trial.tally().handlings()).toList();
        var restarted = trials.stream().map(trial -> trial.start(lab)).toList();
        lab.await(
                "all four to reach the end",
                () -> trials.stream().allMatch(trial -> trial.tally().isHandled(0, RECORDS - 1)));
        restarted.forEach(Child::askToStop);
        lab.await("all four to stop", () -> restarted.stream().allMatch(Child::hasEnded));

        // What the database consumer did counts only if it is in the database.
        var results = new ArrayList<>(trials.stream().map(Trial::tally).toList());
        results.set(3, lab.closeLater(new OrderBook(file)).countIn(sent.fresh()));

        lab.say("""
                One partition holds offsets 0-49. Each consumer is a JVM of its own, and reads in batches of 10.
                It dies without clean-up on reaching offset %d, and is started again. (Auto commit runs under the
                classic protocol, with a timer that has not fired yet.)""".formatted(CRASH_AT));
        var table = new Table("commits", "restarted at", "lost", "repeated");
        for (int i = 0; i < trials.size(); i++) {
            long handledAfter = trials.get(i).tally().handlings() - before.get(i);
            table.row(
                    trials.get(i).name(),
                    RECORDS - handledAfter,
                    results.get(i).missing(),
                    results.get(i).repeated());
        }
        lab.show(table);

        lab.check(
                "Auto commit repeated everything since its last commit.",
                "lost none, repeated 0-24",
                results.get(0).toString());
        lab.check(
                "Committing before the work lost the rest of the batch.",
                "lost 25-29, repeated none",
                results.get(1).toString());
        lab.check(
                "Committing after the work repeated the start of the batch.",
                "lost none, repeated 20-24",
                results.get(2).toString());
        lab.check(
                "With its offsets in the database, each order was stored once.",
                "lost none, repeated none",
                results.get(3).toString());
        lab.say("""
                Work and commit are two actions, and a crash can fall between them. Their order decides whether
                you lose or repeat. Only one transaction around both closes the gap.""");
    }

    private static ClientSettings inTens(ClientSettings settings) {
        return settings.with("max.poll.records", 10);
    }
}
