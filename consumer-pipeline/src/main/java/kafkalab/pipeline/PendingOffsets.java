package kafkalab.pipeline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** Works out what one partition may commit, when its records finish in any order. */
final class PendingOffsets {
    private record Pending(OffsetAndMetadata offset, CompletableFuture<?> task) {}

    /** In the order of their offsets, from the oldest that is unfinished. */
    private final Deque<Pending> queue = new ArrayDeque<>();

    private OffsetAndMetadata position = new OffsetAndMetadata(0);

    void add(OffsetAndMetadata offset, CompletableFuture<?> task) {
        queue.add(new Pending(offset, task));
    }

    void polledUpTo(OffsetAndMetadata next) {
        position = next;
    }

    /** The oldest unfinished record, or else the position. It counts nothing, so gaps in the offsets do no harm. */
    OffsetAndMetadata committable() {
        return pending() == 0 ? position : queue.getFirst().offset();
    }

    /** How many records are not yet committable, finished or not. */
    int pending() {
        while (!queue.isEmpty() && hasSucceeded(queue.getFirst().task())) {
            queue.removeFirst();
        }
        return queue.size();
    }

    private static boolean hasSucceeded(CompletableFuture<?> task) {
        return task.isDone() && !task.isCompletedExceptionally();
    }
}
