package kafkalab.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition's records on a shared pool, in order within each key. Only the polling thread calls it. */
final class PartitionWork {
    private final Executor pool;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private final PendingOffsets offsets = new PendingOffsets();
    private final Map<String, CompletableFuture<Void>> lastOfKey = new ConcurrentHashMap<>();

    private volatile Optional<Throwable> failure = Optional.empty();
    private volatile boolean stopped;

    PartitionWork(Executor pool, Consumer<ConsumerRecord<String, String>> handler) {
        this.pool = pool;
        this.handler = handler;
    }

    /** {@code next} is the consumer's position after these records. */
    void submit(List<ConsumerRecord<String, String>> records, long next) {
        records.forEach(record -> offsets.add(record.offset(), schedule(record)));
        offsets.polledUpTo(next);
    }

    private CompletableFuture<Void> schedule(ConsumerRecord<String, String> record) {
        var key = record.key();
        if (key == null) {
            return CompletableFuture.runAsync(() -> handle(record), pool);
        }
        // It starts when the one before it has succeeded, and never if that one fails.
        var before = lastOfKey.getOrDefault(key, CompletableFuture.completedFuture(null));
        var task = before.thenRunAsync(() -> handle(record), pool);
        lastOfKey.put(key, task);
        var unused = task.thenRun(() -> lastOfKey.remove(key, task));
        return task;
    }

    private void handle(ConsumerRecord<String, String> record) {
        if (stopped) {
            throw new CancellationException(); // Not handled, so never committed.
        }
        try {
            handler.accept(record);
        } catch (RuntimeException | Error e) {
            failure = Optional.of(e);
            throw e;
        }
    }

    PendingOffsets offsets() {
        return offsets;
    }

    void throwIfFailed() {
        if (failure.isPresent()) {
            throw new IllegalStateException("The handler failed", failure.get());
        }
    }

    void startNoMore() {
        stopped = true;
    }

    /** A handler that never returns would hold the rebalance up, so give its calls timeouts. */
    void awaitRunning() {
        offsets.awaitAllEnded();
    }
}
