package kafkalab.commit.steps;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import kafkalab.client.cli.Table;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.commit.AutoCommitConsumer;
import kafkalab.commit.CloseAfterFailureMistake;
import kafkalab.commit.HandOffMistake;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

public final class AutoCommitTrapsStep {
    private static final int RECORDS = 50;
    private static final int BATCHES = 20;

    private AutoCommitTrapsStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("traps", 1);
        var sent = Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, RECORDS);
        var handOff = handOffAndCrash(lab, topic, sent.fresh());
        var afterFailure = throwAndClose(lab, topic, sent.fresh());

        lab.say(
                "One partition holds offsets 0-49, read in batches of 10. The timer fires every 0.05 s here, not every 5 s.");
        lab.show(new Table("the consumer", "committed, and never handled")
                .row("hands records to a slow thread, and is killed", handOff)
                .row("throws at offset 25, and is closed", afterFailure));
        lab.check(
                "The timer committed records that were still queued, and the kill lost them.",
                !handOff.isEmpty(),
                "some lost",
                handOff);
        lab.check("After the exception, close() committed the rest of the batch.", "25-29", afterFailure.toString());

        Generator.orders(lab, topic).send(BATCHES * 10 - RECORDS);
        var classic = batchesCommittedEarly(lab, topic, Protocol.CLASSIC);
        var kip848 = batchesCommittedEarly(lab, topic, Protocol.CONSUMER);
        lab.await("20 batches under each protocol", () -> classic.size() == BATCHES && kip848.size() == BATCHES);

        lab.say("Now a loop that makes neither mistake, under each protocol:");
        lab.show(new Table("group.protocol", "batches", "committed before they were handled")
                .row(Protocol.CLASSIC, classic.size(), Collections.frequency(classic, true))
                .row(Protocol.CONSUMER, kip848.size(), Collections.frequency(kip848, true)));
        lab.check(
                "Under the classic protocol, no commit was ahead of the work.",
                0,
                Collections.frequency(classic, true));
        lab.say("""
                Under the consumer protocol in Kafka 4.4.0, a background thread makes the commit, and it can
                include the batch that poll() is just returning. That is a race, so the count varies, and can be
                0. Auto commit means "polled", not "handled". If a loss matters, commit by hand.""");
    }

    private static ClientSettings settings(Lab lab, String name, Protocol protocol) {
        return lab.member(lab.group(name), protocol)
                .with("max.poll.records", 10)
                .with("auto.commit.interval.ms", 50);
    }

    private static Tally.Records handOffAndCrash(Lab lab, String topic, Tally tally) {
        var child = lab.spawn(
                HandOffMistake.class,
                settings(lab, "hand-off", Protocol.CLASSIC),
                tally,
                "--topic",
                topic,
                "--hang-at",
                3);
        lab.awaitNoLag(lab.group("hand-off"), topic);
        lab.await("three records to be handled", () -> tally.handlings() >= 3);
        child.close();
        return tally.lostBelow(lab.groups().committed(lab.group("hand-off"), topic));
    }

    private static Tally.Records throwAndClose(Lab lab, String topic, Tally tally) {
        var mistake = new CloseAfterFailureMistake(
                settings(lab, "close", Protocol.CLASSIC).properties(), topic, record -> {
                    if (record.offset() == 25) {
                        throw new IllegalStateException("the database is down");
                    }
                    tally.handled(record);
                });
        lab.await("the exception", lab.attempt(mistake, mistake::shutdown)::hasEnded);
        return tally.lostBelow(lab.groups().committed(lab.group("close"), topic));
    }

    /** For each batch: had the group committed past its first record while the handler was still at it? */
    private static List<Boolean> batchesCommittedEarly(Lab lab, String topic, Protocol protocol) {
        var early = new CopyOnWriteArrayList<Boolean>();
        var group = lab.group(protocol.toString());
        Consumer<ConsumerRecord<String, String>> handler = record -> {
            if (record.offset() % 10 == 0) {
                Await.pause(Duration.ofMillis(75));
                early.add(lab.groups().committed(group, topic).getOrDefault(0, 0L) > record.offset());
            }
        };
        var settings = settings(lab, protocol.toString(), protocol);
        if (protocol == Protocol.CLASSIC) {
            var example = new AutoCommitConsumer(settings.properties(), topic, handler);
            lab.start(example, example::shutdown);
        } else { // AutoCommitConsumer keeps to the classic protocol, so here is its loop on a bare consumer.
            var stopping = new AtomicBoolean();
            lab.start(() -> pollUntil(stopping, settings, topic, handler), () -> stopping.set(true));
        }
        return early;
    }

    private static void pollUntil(
            AtomicBoolean stopping,
            ClientSettings member,
            String topic,
            Consumer<ConsumerRecord<String, String>> handler) {
        var settings = member.with("enable.auto.commit", true).with("auto.offset.reset", "earliest");
        try (var consumer =
                new KafkaConsumer<>(settings.properties(), new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            while (!stopping.get()) {
                consumer.poll(Duration.ofMillis(100)).forEach(handler);
            }
        }
    }
}
