package kafkalab.pipeline.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;

/** How lesson 6's exercises are judged. */
public final class PipelineExercises {
    private PipelineExercises() {}

    public static List<Exercise> all() {
        return List.of(
                new Exercise("poison", "One record blocks its partition", PipelineExercises::poison),
                new Exercise("double-invoice", "A crash writes some output twice", PipelineExercises::doubleInvoice),
                new Exercise(
                        "vanishing-orders",
                        "It loses records in production: find out why",
                        PipelineExercises::vanishingOrders));
    }

    private static void poison(CheckRun check) {
        var lab = check.lab();
        var topic = check.topic(1);
        var orders = Generator.orders(check, topic);
        int bad = check.between(5, 15);
        orders.send(bad);
        Generator.orders(lab, topic).send("customer-" + bad, "poison");
        var dead = lab.topic("dead", 1);
        var refusing = lab.topic("refusing", 1, Map.of("max.message.bytes", "10"));

        check.start("--fail-at", bad, "--argument", dead);
        var refused = check.mayEnd(
                check.start(lab.member(lab.group("refused")), event -> {}, "--fail-at", bad, "--argument", refusing));
        check.finish(orders::send);
        check.awaitCommitted();
        var letters = new ArrayList<String>();
        OutputReader.read(
                lab,
                dead,
                IsolationLevel.READ_COMMITTED,
                letter -> letters.add(text(letter.key()) + "=" + text(letter.value())));
        check.require(
                letters.equals(List.of("customer-" + bad + "=poison")),
                "Offset " + bad + " (customer-" + bad
                        + "=poison) failed and was committed. The dead-letter topic holds " + letters);

        BooleanSupplier committedPast =
                () -> lab.groups().committed(lab.group("refused"), topic).getOrDefault(0, 0L) > bad;
        check.await(
                "A dead letter was refused, and run() did not throw",
                () -> refused.hasEnded() || committedPast.getAsBoolean());
        check.require(
                !committedPast.getAsBoolean(),
                "The dead-letter topic refused offset " + bad + ", and it was committed all the same");
    }

    private static void doubleInvoice(CheckRun check) {
        var lab = check.lab();
        var orders = Generator.orders(check, check.topic(1));
        var output = lab.topic("invoices", 1);
        int fatal = check.between(5, 15);
        orders.send(check.between(20, 30));

        var doomed = check.start("--hang-at", fatal, "--argument", output);
        check.await(
                "The handler was not told of the first orders",
                () -> check.tally().isHandled(0, fatal - 1));
        // Only code that holds its output back waits this out.
        Await.until(
                Duration.ofSeconds(10),
                () -> lab.topics().offsets(output, OffsetSpec.latest()).getOrDefault(0, 0L) > fatal);
        check.crash(doomed);
        check.start("--argument", output);
        check.finish(orders::send);
        check.awaitCommitted();

        var seen = check.tally().fresh();
        var offsetOfValue = new HashMap<String, Long>();
        OutputReader.read(
                lab,
                check.topic(),
                IsolationLevel.READ_COMMITTED,
                order -> offsetOfValue.put(text(order.value()), order.offset()));
        OutputReader.read(
                lab,
                output,
                IsolationLevel.READ_COMMITTED,
                copy -> seen.handled(0, offsetOfValue.getOrDefault(text(copy.value()), -1L)));
        check.require(seen.missing().isEmpty(), "The orders at offsets " + seen.missing() + " are not in the output");
        check.require(
                seen.repeated().isEmpty(),
                "After a kill at offset " + fatal + ", the orders at offsets " + seen.repeated()
                        + " are in the output twice");
    }

    private static void vanishingOrders(CheckRun check) {
        var orders = Generator.orders(check, check.topic(1));
        int fatal = check.between(5, 15);
        orders.send(check.between(20, 30));
        var doomed = check.start("--hang-at", fatal, "--work", 5);
        check.await("The first orders were not handled", () -> check.tally().isHandled(0, fatal - 1));
        check.awaitCommitPast(fatal);
        check.crash(doomed);

        check.start();
        check.finish(orders::send);
        check.awaitCommitted();
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "null" : new String(bytes, UTF_8);
    }
}
