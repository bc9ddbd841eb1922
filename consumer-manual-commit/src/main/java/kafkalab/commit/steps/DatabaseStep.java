package kafkalab.commit.steps;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import kafkalab.broker.Scratch;
import kafkalab.commit.AtLeastOnceConsumer;
import kafkalab.commit.cli.DatabaseCommand;
import kafkalab.commit.cli.OrderBook;
import kafkalab.course.Lab;
import kafkalab.course.crash.Tally;
import kafkalab.course.view.Table;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.producer.data.Order;

final class DatabaseStep {
    private static final int RECORDS = 200;

    private DatabaseStep() {}

    static void run(Lab lab) throws SQLException {
        var topic = lab.topic("orders", 2);
        var group = lab.group("database");
        var settings = lab.member(group).with("max.poll.records", 10);
        var file = Scratch.folder("database").resolve("orders.db");
        var book = lab.closeLater(new OrderBook(file));
        var sent = Generator.fill(lab.connection(), topic, Feed.ORDERS, RECORDS);
        var calls = new Tally();
        var table = new Table("what happens", "handler calls so far", "orders stored");

        for (int offset : List.of(25, 45)) {
            var child = lab.spawn(
                    DatabaseCommand.class, settings, calls, "--topic", topic, "--database", file, "--crash-at", offset);
            lab.await("the crash", child::hasEnded);
            lab.groups().evictAll(group); // Saves waiting for its session to time out.
            table.row("a member dies at offset " + offset, calls.handlings(), book.orders());
        }

        var gate = lab.gate();
        var late = new Tally();
        var a = lab.closeLater(new OrderBook(file))
                .consumer(settings.with("max.poll.interval.ms", 1500), topic, record -> {
                    gate.pass();
                    late.handled(record);
                    calls.handled(record);
                });
        var runningA = lab.start(a, a::shutdown);
        lab.await(
                "A to hang, and be evicted",
                () -> gate.arrivals() > 0 && lab.groups().members(group).isEmpty());

        var b = lab.closeLater(new OrderBook(file)).consumer(settings, topic, calls::handled);
        lab.start(b, b::shutdown);
        lab.await("B to store the rest", book::orders, orders -> orders >= RECORDS);
        table.row("A hangs on a batch and is evicted; B does the rest", calls.handlings(), book.orders());

        gate.open();
        lab.awaitGroup(group, 2, 2);
        runningA.stop();
        table.row("A wakes, writes its batch, and rejoins", calls.handlings(), book.orders());

        lab.say("200 orders are in two partitions, and DatabaseConsumer reads them in batches of 10:");
        lab.show(table);
        lab.check(
                "The evicted member did write a batch that was no longer its own.",
                late.handlings() > 0,
                "a batch",
                late.handled());
        lab.check(
                "The database holds each order exactly once.",
                "lost none, repeated none",
                book.countIn(sent).toString());
        lab.check("Its total equals the total of the topic.", totalOfTopic(lab, topic), book.cents());
        lab.say("""
                Kafka can refuse an evicted member's commit, but it cannot stop a write to your database. The
                condition on the stored offset does that, and the rollback takes the results with it.""");
    }

    private static long totalOfTopic(Lab lab, String topic) {
        var orders = new CopyOnWriteArrayList<Order>();
        var reader = new AtLeastOnceConsumer(
                lab.member(lab.group("audit")).properties(), topic, record -> orders.add(Order.parse(record.value())));
        lab.start(reader, reader::shutdown);
        lab.awaitRecords(RECORDS, orders);
        return orders.stream().mapToLong(Order::cents).sum();
    }
}
