package kafkalab.pipeline;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** One partition's records on a shared pool, in order within each key. Only the polling thread calls it. */
final class PartitionWork {
    private final Executor pool;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private final Consumer<Throwable> onFailure;
    private final PendingOffsets offsets = new PendingOffsets();
    private final Map<String, CompletableFuture<Void>> lastOfKey = new ConcurrentHashMap<>();
    /** Every running handler shares it, so whoever gets it alone knows that none is running. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();

    private volatile boolean stopped;

    PartitionWork(Executor pool, Consumer<ConsumerRecord<String, String>> handler, Consumer<Throwable> onFailure) {
        this.pool = pool;
        this.handler = handler;
        this.onFailure = onFailure;
    }

    /** {@code next} is the consumer's position after these records. */
    void submit(List<ConsumerRecord<String, String>> records, OffsetAndMetadata next) {
        for (var record : records) {
            offsets.add(new OffsetAndMetadata(record.offset(), record.leaderEpoch(), ""), schedule(record));
        }
        offsets.polledUpTo(next);
    }

    private CompletableFuture<Void> schedule(ConsumerRecord<String, String> record) {
        var done = new CompletableFuture<Void>();
        // It starts when the one before it in its key is done, and never if that one fails.
        var before = record.key() == null ? null : lastOfKey.put(record.key(), done);
        if (before == null) {
            pool.execute(() -> handle(record, done));
        } else {
            before.thenRunAsync(() -> handle(record, done), pool);
        }
        return done;
    }

    private void handle(ConsumerRecord<String, String> record, CompletableFuture<Void> done) {
        running.readLock().lock();
        try {
            if (!stopped) {
                handler.accept(record);
                if (record.key() != null) {
                    lastOfKey.remove(record.key(), done);
                }
                done.complete(null);
            }
        } catch (RuntimeException | Error e) {
            onFailure.accept(e);
        } finally {
            running.readLock().unlock();
        }
    }

    PendingOffsets offsets() {
        return offsets;
    }

    void startNoMore() {
        stopped = true;
    }

    /** A handler that never returns would hold the rebalance up, so give its calls timeouts. */
    void awaitRunning() {
        running.writeLock().lock();
        try {
            lastOfKey.clear();
        } finally {
            running.writeLock().unlock();
        }
    }
}
