package kafkalab.basic.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

public final class AnatomyStep {
    private AnatomyStep() {}

    public static void run(Lab lab) {
        var orders = lab.topic("orders", 1);
        var notes = lab.topic("notes", 1);
        var anHourAgo = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
        Generator.orders(lab, orders).send(1, 0, index -> anHourAgo);
        var writer = Generator.orders(lab, notes);
        writer.send(null, "no key");
        writer.send("ada", "");
        writer.send("ada", null);

        var received = RunningReader.consumerDemo(lab, lab.member(lab.group("anatomy")), orders + "," + notes)
                .take(lab, 4);
        lab.say("ConsumerDemo subscribes to two topics at once. One holds an order:");
        var order = received.stream()
                .filter(record -> record.topic().equals(orders))
                .findFirst()
                .orElseThrow();
        lab.show(new Table("part", "content", "set by")
                .row("key", order.key(), "producer")
                .row("value", order.value(), "producer")
                .row("headers", headers(order), "producer")
                .row(
                        "timestamp",
                        Instant.ofEpochMilli(order.timestamp()) + " (" + order.timestampType() + ")",
                        "producer")
                .row("topic", order.topic(), "producer")
                .row("partition", order.partition(), "producer")
                .row("offset", order.offset(), "broker"));

        lab.say("The other holds three records with something missing:");
        var oddOnes =
                received.stream().filter(record -> record.topic().equals(notes)).toList();
        var table = new Table("offset", "key", "value", "bytes in the value");
        oddOnes.forEach(
                note -> table.row(note.offset(), quoted(note.key()), quoted(note.value()), note.serializedValueSize()));
        lab.show(table);

        lab.check(
                "One subscription delivered the records of both topics.",
                Map.of(orders, 1L, notes, 3L),
                received.stream().collect(groupingBy(ConsumerRecord::topic, counting())));
        lab.check(
                "The timestamp is the one the producer gave, an hour ago, not the time of arrival.",
                anHourAgo,
                order.timestamp());
        lab.check(
                "An empty value and a null value are different things.",
                Arrays.asList("no key", "", null),
                oddOnes.stream().map(ConsumerRecord::value).toList());
        lab.say("""
                Both key and value can be null, so a handler must expect that. A key with a null value is a
                tombstone: by convention it says that the key was deleted.""");
    }

    private static String headers(ConsumerRecord<?, ?> record) {
        return Stream.of(record.headers().toArray())
                .map(header -> header.key() + "=" + new String(header.value(), UTF_8))
                .collect(joining(", "));
    }

    private static String quoted(@Nullable String text) {
        return text == null ? "null" : '"' + text + '"';
    }
}
