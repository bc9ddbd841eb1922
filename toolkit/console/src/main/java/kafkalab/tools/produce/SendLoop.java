package kafkalab.tools.produce;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import kafkalab.client.cli.Failures;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.ProgressLine;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.BrokerWatch;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends what a source gives, and ends well only if the broker has acknowledged all of it. */
final class SendLoop {
    private final ClientSettings settings;
    private final RecordSource source;
    private final boolean sync;
    private final SendResults receipt;
    private final LongAdder offered = new LongAdder();
    private long sent;
    private long lastLineSent;
    private volatile boolean sentAll;
    /** Holds what ended the reading early, if anything did. */
    private final CompletableFuture<Optional<LabException>> ended = new CompletableFuture<>();

    SendLoop(ClientSettings settings, RecordSource source, boolean sync) {
        this.settings = settings;
        this.source = source;
        this.sync = sync;
        this.receipt =
                new SendResults(!settings.get("acks").orElse("all").strip().equals("0"));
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
                var stalls = new StallWatch(offered::sum, receipt::storedCount);
                var progress = new ProgressLine(
                        () -> Terminal.isInput() ? "" : "%,d records stored".formatted(receipt.storedCount()));
                producer) {
            failure = Await.result(ended);
        }
        conclude(failure);
    }

    /** The lock waits out a send that was under way when the producer closed. */
    private synchronized void conclude(Optional<LabException> stop) {
        if (receipt.answeredCount() < sent) { // It slipped into the queue as the producer's thread ended.
            receipt.failed(lastLineSent, new IllegalStateException("The producer was closing."), true);
        }
        var causes = Stream.concat(stop.map(LabException::getMessage).stream(), receipt.failure().stream())
                .toList();
        if (!causes.isEmpty()) {
            var account = new ArrayList<>(receipt.account());
            if (!sentAll) {
                account.add("Not sent: everything from line " + (lastLineSent + 1) + " on.");
            }
            throw new LabException(String.join("\n", causes), String.join("\n", account));
        } else if (Terminal.isErrorOutput()) {
            Terminal.notice(receipt.count());
        }
    }

    private void read(KafkaProducer<byte[], byte[]> producer) {
        try {
            source.readAll((record, line) -> {
                var acknowledgement = send(producer, record, line);
                if (sync) {
                    Await.result(acknowledgement);
                }
            });
            sentAll = true;
            ended.complete(Optional.empty());
        } catch (LabException e) {
            ended.complete(Optional.of(e));
        } catch (IOException | RuntimeException | Error e) {
            ended.complete(Optional.of(Failures.explain(e)
                    .orElse(new LabException("Cannot read the input: " + e, "Check the input, and the reader."))));
        }
    }

    private synchronized Future<RecordMetadata> send(
            KafkaProducer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record, long line) {
        if (ended.isDone()) {
            throw new CancellationException();
        }
        offered.increment(); // send() itself can wait for a broker that is gone.
        var acknowledgement = producer.send(record, (metadata, error) -> {
            if (error == null) {
                receipt.stored();
            } else {
                // The producer calls back from within send() only for a record that it did not queue.
                receipt.failed(line, error, !Thread.holdsLock(this));
                ended.complete(Optional.empty());
            }
        });
        sent++;
        lastLineSent = line;
        return acknowledgement;
    }
}
