package kafkalab.pipeline.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.exercise.Trial;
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

    private static void poison(Trial trial) {
        var lab = trial.lab();
        var topic = trial.topic(1);
        var orders = Generator.orders(trial, topic);
        int bad = trial.between(5, 15);
        orders.send(bad);
        Generator.orders(lab, topic).send("customer-" + bad, "poison");
        var dead = lab.topic("dead", 1);
        var refusing = lab.topic("refusing", 1, Map.of("max.message.bytes", "10"));

        trial.start("--fail-at", bad, "--argument", dead);
        var refused = trial.mayEnd(
                trial.start(lab.member(lab.group("refused")), event -> {}, "--fail-at", bad, "--argument", refusing));
        trial.finish(orders::send);
        trial.awaitCommitted();
        var letters = new ArrayList<String>();
        OutputReader.read(
                lab,
                dead,
                IsolationLevel.READ_COMMITTED,
                letter -> letters.add(text(letter.key()) + "=" + text(letter.value())));
        trial.require(
                letters.equals(List.of("customer-" + bad + "=poison")),
                "Offset " + bad + " (customer-" + bad
                        + "=poison) failed and was committed. The dead-letter topic holds " + letters);

        BooleanSupplier committedPast =
                () -> lab.groups().committed(lab.group("refused"), topic).getOrDefault(0, 0L) > bad;
        trial.await(
                "A dead letter was refused, and run() did not throw",
                () -> refused.hasEnded() || committedPast.getAsBoolean());
        trial.require(
                !committedPast.getAsBoolean(),
                "The dead-letter topic refused offset " + bad + ", and it was committed all the same");
    }

    private static void doubleInvoice(Trial trial) {
        var lab = trial.lab();
        var orders = Generator.orders(trial, trial.topic(1));
        var output = lab.topic("invoices", 1);
        int fatal = trial.between(5, 15);
        orders.send(trial.between(20, 30));

        var doomed = trial.start("--hang-at", fatal, "--argument", output);
        trial.await(
                "The handler was not told of the first orders",
                () -> trial.tally().isHandled(0, fatal - 1));
        // Only code that holds its output back waits this out.
        Await.until(
                Duration.ofSeconds(10),
                () -> lab.topics().offsets(output, OffsetSpec.latest()).getOrDefault(0, 0L) > fatal);
        trial.crash(doomed);
        trial.start("--argument", output);
        trial.finish(orders::send);
        trial.awaitCommitted();

        var seen = trial.tally().fresh();
        var offsetOfValue = new HashMap<String, Long>();
        OutputReader.read(
                lab,
                trial.topic(),
                IsolationLevel.READ_COMMITTED,
                order -> offsetOfValue.put(text(order.value()), order.offset()));
        OutputReader.read(
                lab,
                output,
                IsolationLevel.READ_COMMITTED,
                copy -> seen.handled(0, offsetOfValue.getOrDefault(text(copy.value()), -1L)));
        trial.require(seen.missing().isEmpty(), "The orders at offsets " + seen.missing() + " are not in the output");
        trial.require(
                seen.repeated().isEmpty(),
                "After a kill at offset " + fatal + ", the orders at offsets " + seen.repeated()
                        + " are in the output twice");
    }

    private static void vanishingOrders(Trial trial) {
        var orders = Generator.orders(trial, trial.topic(1));
        int fatal = trial.between(5, 15);
        orders.send(trial.between(20, 30));
        var doomed = trial.start("--hang-at", fatal, "--work", 5);
        trial.await("The first orders were not handled", () -> trial.tally().isHandled(0, fatal - 1));
        trial.awaitCommitPast(fatal);
        trial.crash(doomed);

        trial.start();
        trial.finish(orders::send);
        trial.awaitCommitted();
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "null" : new String(bytes, UTF_8);
    }
}
