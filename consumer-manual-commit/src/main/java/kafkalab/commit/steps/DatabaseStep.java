package kafkalab.commit.steps;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.Table;
import kafkalab.commit.AtLeastOnceConsumer;
import kafkalab.commit.StartingPoint.IfUnsure;
import kafkalab.commit.cli.DatabaseCommand;
import kafkalab.commit.cli.OrderBook;
import kafkalab.course.Lab;
import kafkalab.crash.Event;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.producer.data.Order;

public final class DatabaseStep {
    private static final int RECORDS = 200;

    private DatabaseStep() {}

    public static void run(Lab lab) throws SQLException {
        var topic = lab.topic("orders", 2);
        var group = lab.group("database");
        var settings = lab.member(group).with("max.poll.records", 10);
        var file = TempFiles.folder("database").resolve("orders.db");
        var book = lab.closeLater(new OrderBook(file));
        var sent = Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, RECORDS);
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
        var a = lab.closeLater(new OrderBook(file))
                .consumer(settings.with("max.poll.interval.ms", 1500).properties(), topic, IfUnsure.STOP, record -> {
                    gate.pass();
                    calls.handled(record);
                });
        var runningA = lab.start(a, a::shutdown);
        lab.await(
                "A to hang, and be evicted",
                () -> gate.arrivals() > 0 && lab.groups().members(group).isEmpty());
        long storedBefore = book.orders();
        table.row("A hangs in its transaction, and is evicted", calls.handlings(), storedBefore);

        var pollsOfB = new AtomicInteger();
        Consumer<Event> countPolls = event -> pollsOfB.addAndGet(event.kind() == Event.Kind.POLLED ? 1 : 0);
        lab.spawn(DatabaseCommand.class, settings, calls.andThen(countPolls), "--topic", topic, "--database", file);
        lab.await("B to try a batch, give up waiting, and poll again", () -> pollsOfB.get() >= 2);
        long storedMeanwhile = book.orders() - storedBefore;
        table.row("B takes over at the same offset, and has to wait", calls.handlings(), book.orders());

        runningA.askToStop(); // It finishes the batch in hand first.
        gate.open();
        lab.awaitNoLag(group, topic);
        table.row("A wakes and stores its batch; B does the rest", calls.handlings(), book.orders());

        lab.say("200 orders are in two partitions, and DatabaseConsumer reads them in batches of 10:");
        lab.show(table);
        lab.check("While A's transaction was open, B stored nothing and went on polling.", 0L, storedMeanwhile);
        lab.check(
                "The database holds each order exactly once.",
                "lost none, repeated none",
                book.countIn(sent).toString());
        lab.check("Its total equals the total of the topic.", totalOfTopic(lab, topic), book.cents());
        lab.say("""
                Kafka can refuse an evicted member's commit, but it cannot stop a write to your database. Here A
                and B held the same batch, and the condition on the stored offset let only one of them store it.""");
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
