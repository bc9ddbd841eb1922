package kafkalab.tests.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import kafkalab.course.command.LearnerCode;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** The loops that a learner's test must tell apart. As a program, it runs that test against each. */
public enum PollLoops {
    WORKS_FIRST(false, "commits each batch after the work", (kafka, batch, handler) -> {
        batch.forEach(handler);
        kafka.commitSync();
    }),
    COMMITS_EACH(false, "commits after each record, and so up to one that fails", (kafka, batch, handler) -> {
        for (var record : batch) {
            handler.accept(record);
            kafka.commitSync(Map.of(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1)));
        }
    }),
    COMMITS_FIRST(true, "commits each batch before the work", (kafka, batch, handler) -> {
        kafka.commitSync();
        batch.forEach(handler);
    }),
    COMMITS_IN_FINALLY(true, "commits the whole batch in a finally block", (kafka, batch, handler) -> {
        try {
            batch.forEach(handler);
        } finally {
            kafka.commitSync();
        }
    }),
    GOES_ON(true, "catches the handler's exception, goes on, and commits", (kafka, batch, handler) -> {
        for (var record : batch) {
            try {
                handler.accept(record);
            } catch (RuntimeException e) {
                System.err.println("Skipping offset " + record.offset() + ": " + e);
            }
        }
        kafka.commitSync();
    });

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas above capture nothing.
    private final Batch batch;

    final boolean loses;
    final String description;

    private interface Batch {
        void handle(
                MockConsumer<String, String> kafka,
                ConsumerRecords<String, String> batch,
                Consumer<ConsumerRecord<String, String>> handler);
    }

    PollLoops(boolean loses, String description, Batch batch) {
        this.loses = loses;
        this.description = description;
        this.batch = batch;
    }

    private void run(MockConsumer<String, String> kafka, Consumer<ConsumerRecord<String, String>> handler) {
        for (var records = kafka.poll(Duration.ZERO); !records.isEmpty(); records = kafka.poll(Duration.ZERO)) {
            batch.handle(kafka, records, handler);
        }
    }

    /** The file for the results, the folder of the learner's classes, and the name of the test. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        try (var results = new PrintStream(args[0], UTF_8)) {
            for (var loop : values()) {
                // Loaded anew, so that nothing in a static field is left from the last loop.
                var tests = LearnerCode.loader(Path.of(args[1])).loadClass(args[2]);
                BiConsumer<MockConsumer<String, String>, Consumer<ConsumerRecord<String, String>>> pollLoop = loop::run;
                FieldUtils.writeStaticField(tests, "pollLoop", pollLoop, true);
                JUnitRun.run(tests, loop.name(), results);
            }
        }
        System.exit(0);
    }
}
