package kafkalab.basic.steps;

import java.time.Duration;
import java.util.ConcurrentModificationException;
import java.util.List;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

public final class ShutdownStep {
    private ShutdownStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("shutdown", 1);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 3);
        var thrown = closeWhileItPolls(lab, topic);

        var group = lab.group("polite");
        var reader = RunningReader.sampleConsumer(lab, lab.member(group), topic);
        lab.awaitRecords(3, reader.received());
        int membersBefore = lab.groups().members(group).size();
        long start = System.nanoTime();
        reader.thread().stop();
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        int membersAfter = lab.groups().members(group).size();
        var committed = lab.groups().committed(group, topic).get(0);

        lab.say("A consumer is waiting inside poll(), and another thread tries to stop it:");
        lab.show(new Table("the other thread calls", "what happens")
                .row("close()", thrown + " in the caller")
                .row("wakeup()", "the consumer's thread ends after " + millis + " ms")
                .row("", "members of the group: " + membersBefore + " before, " + membersAfter + " after")
                .row("", "committed offset: " + committed));
        lab.check("close() from another thread threw.", "ConcurrentModificationException", thrown);
        lab.check(
                "After wakeup(), the consumer had left its group.",
                List.of(1, 0),
                List.of(membersBefore, membersAfter));
        lab.check("On its way out, it committed the three records that it had handled.", 3L, committed);
        lab.say("""
                A KafkaConsumer serves one thread at a time. wakeup() is the exception: it makes poll() throw
                WakeupException, so that the polling thread can close the consumer itself.""");
    }

    /** SampleConsumer does not offer this mistake, so it takes a bare consumer to make it. */
    private static String closeWhileItPolls(Lab lab, String topic) {
        var settings = lab.member(lab.group("rude")).with("auto.offset.reset", "latest");
        var consumer = new KafkaConsumer<>(settings.properties(), new IntegerDeserializer(), new StringDeserializer());
        consumer.subscribe(List.of(topic));
        var polling = lab.attempt(
                () -> {
                    try (consumer) {
                        consumer.poll(Duration.ofMinutes(2));
                    }
                },
                consumer::wakeup);
        // A consumer joins its group inside poll(), and with nothing to read it stays in there.
        lab.await(
                "the consumer to join",
                () -> !lab.groups().members(lab.group("rude")).isEmpty());
        try {
            consumer.close();
            return "no exception";
        } catch (ConcurrentModificationException e) {
            return e.getClass().getSimpleName();
        } finally {
            polling.stop();
        }
    }
}
