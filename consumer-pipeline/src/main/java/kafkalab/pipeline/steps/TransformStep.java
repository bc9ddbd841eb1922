package kafkalab.pipeline.steps;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.crash.Tally;
import kafkalab.pipeline.cli.AtLeastOnceTransformerCommand;
import kafkalab.pipeline.cli.TransactionalTransformerCommand;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class TransformStep {
    private static final int BATCH = 10;

    private TransformStep() {}

    public static void run(Lab lab) {
        var orders = lab.topic("orders", 1);
        var sent = Generator.fill(lab.clientSettings(), orders, Feed.ORDERS, 50);
        var plain = killAndRestart(lab, AtLeastOnceTransformerCommand.class, orders, "plain");
        var transactional = killAndRestart(lab, TransactionalTransformerCommand.class, orders, "transactional");

        var without = OutputReader.originals(lab, plain, READ_COMMITTED, sent.fresh());
        var committed = OutputReader.originals(lab, transactional, READ_COMMITTED, sent.fresh());
        var uncommitted = OutputReader.originals(lab, transactional, READ_UNCOMMITTED, sent.fresh());

        lab.say("""
                50 orders become invoices, in batches of %d. Each transformer is killed as it is about to send
                the invoice for offset 25, and is started again. Then its output is read:""".formatted(BATCH));
        if (lab.protocol() != Protocol.CLASSIC) {
            lab.say("TransactionalTransformer uses the classic protocol all the same: its guarantee needs it.");
        }
        lab.show(new Table("written", "read with", "invoices", "lost", "repeated")
                .row("without transactions", READ_COMMITTED, without.handlings(), without.missing(), without.repeated())
                .row(
                        "in transactions",
                        READ_COMMITTED,
                        committed.handlings(),
                        committed.missing(),
                        committed.repeated())
                .row(
                        "in transactions",
                        READ_UNCOMMITTED + ", the default",
                        uncommitted.handlings(),
                        uncommitted.missing(),
                        uncommitted.repeated()));

        lab.check(
                "Without transactions, five orders got two invoices.", "lost none, repeated 20-24", without.toString());
        lab.check(
                "With them, a read_committed reader saw each invoice once.",
                "lost none, repeated none",
                committed.toString());
        lab.check(
                "A reader with the default setting saw the aborted ones too.",
                "lost none, repeated 20-24",
                uncommitted.toString());
        lab.say(
                "An aborted record stays in the log, and is only marked. Exactly once takes both the writer and every reader.");
    }

    /** Returns the topic that it wrote. */
    private static String killAndRestart(Lab lab, Class<?> command, String orders, String name) {
        var output = lab.topic(name, 1);
        var group = lab.group(name);
        var settings = lab.member(group).with("max.poll.records", BATCH);

        var stuck = settings.with("interceptor.classes", StuckAt25.class.getName());
        var doomed = lab.spawn(command, stuck, event -> {}, "--topic", orders, "--output", output);
        lab.await(
                "25 invoices",
                () -> OutputReader.originals(lab, output, READ_UNCOMMITTED, new Tally())
                        .isHandled(0, 24));
        doomed.close();
        lab.groups().evictAll(group); // Saves waiting for its session to time out.

        lab.spawn(command, settings, event -> {}, "--topic", orders, "--output", output);
        lab.awaitNoLag(group, orders);
        return output;
    }
}
