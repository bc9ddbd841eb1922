package kafkalab.producer.produce;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import kafkalab.client.Await;
import kafkalab.client.BrokerWatch;
import kafkalab.client.Connection;
import kafkalab.client.Failures;
import kafkalab.client.LabException;
import kafkalab.client.Progress;
import kafkalab.client.Shutdown;
import kafkalab.client.Terminal;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends what a source gives, and ends well only if the broker has acknowledged all of it. */
final class SendLoop {
    private record Refusal(long line, Exception cause) {}

    private final Connection settings;
    private final Source source;
    private final boolean sync;
    private final LongAdder sent = new LongAdder();
    private final LongAdder stored = new LongAdder();
    private final AtomicReference<@Nullable Refusal> firstRefusal = new AtomicReference<>();
    /** Holds what ended the reading early, if anything did. */
    private final CompletableFuture<Optional<LabException>> ended = new CompletableFuture<>();

    SendLoop(Connection settings, Source source, boolean sync) {
        this.settings = settings;
        this.source = source;
        this.sync = sync;
    }

    void run() {
        var producer = new KafkaProducer<>(settings.properties(), new ByteArraySerializer(), new ByteArraySerializer());
        Shutdown.onSignalEndNormally(() -> {
            // For someone who is typing, Ctrl-C is a normal way to end.
            ended.complete(Optional.of(new LabException("Stopped before the end of the input.", "Send the rest again."))
                    .filter(stop -> !Terminal.isInput()));
            producer.close(Duration.ofSeconds(3));
        });
        // A read from stdin cannot be interrupted, so it gets a thread that nobody waits for.
        var reader = new Thread(() -> read(producer));
        reader.setDaemon(true);
        reader.start();

        Optional<LabException> failure;
        try (var watch = new BrokerWatch(settings);
                var stalls = new StallWatch(sent::sum, stored::sum);
                var progress =
                        new Progress(() -> Terminal.isInput() ? "" : "%,d records stored".formatted(stored.sum()));
                producer) {
            failure = Await.result(ended);
        }
        var refusal = firstRefusal.get();
        if (refusal != null) {
            throw withCount(explain(refusal));
        } else if (failure.isPresent()) {
            throw withCount(failure.get());
        } else if (Terminal.isErrorOutput()) {
            Terminal.notice(count());
        }
    }

    private void read(KafkaProducer<byte[], byte[]> producer) {
        try {
            source.readAll((record, line) -> send(producer, record, line));
            ended.complete(Optional.empty());
        } catch (LabException e) {
            ended.complete(Optional.of(e));
        } catch (IOException | RuntimeException | Error e) {
            ended.complete(Optional.of(Failures.explain(e)
                    .orElse(new LabException("Cannot read the input: " + e, "Check the input, and the reader."))));
        }
    }

    private void send(KafkaProducer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record, long line) {
        if (ended.isDone()) {
            throw new CancellationException();
        }
        sent.increment();
        var acknowledgement = producer.send(record, (metadata, error) -> {
            if (error == null) {
                stored.increment();
            } else {
                firstRefusal.updateAndGet(
                        earlier -> earlier != null && earlier.line() < line ? earlier : new Refusal(line, error));
                ended.complete(Optional.empty());
            }
        });
        if (sync) {
            Await.result(acknowledgement);
        }
    }

    private static LabException explain(Refusal refusal) {
        return new LabException(
                "Line " + refusal.line() + " was not stored: " + refusal.cause().getMessage(),
                "Check that the topic exists, and that it takes such a record from this login. Later lines may have been stored.");
    }

    private LabException withCount(LabException failure) {
        return new LabException(String.valueOf(failure.getMessage()), count());
    }

    private String count() {
        return stored.sum() + (stored.sum() == 1 ? " record was stored." : " records were stored.");
    }
}
