package kafkalab.crash.judge;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import kafkalab.client.time.Await;
import kafkalab.crash.process.RunningCopy;
import kafkalab.crash.process.Signals;
import org.jspecify.annotations.Nullable;

/**
 * Kills a program at the worst moments. Those can last a millisecond, so each commit is held at the
 * broker until the program has been stopped.
 */
final class AimedKill {
    /** A commit by timer comes every 5 s by default. */
    private static final Duration NEXT_COMMIT = Duration.ofSeconds(7);

    private static final int LOOKS = 8;
    private static final long ENOUGH_MS = 1500;

    private final TestBed bed;

    AimedKill(TestBed bed) {
        this.bed = bed;
    }

    /** What the hunt for a commit that is ahead of the work came to. */
    enum Outcome {
        KILLED,
        NONE_AHEAD,
        NO_COMMIT
    }

    /** Looks at several commits, and kills it if one covers a record from {@code first} on that is not handled. */
    Outcome whenACommitIsAhead(int first) {
        long start = Await.now();
        // Stdout is held back, so one look finds the program at work. Other results may find it idle.
        int least = bed.plan.readsStdout() ? 1 : 2;
        for (int look = 0; look < LOOKS && (look < least || Await.now() - start < ENOUGH_MS); look++) {
            var before = bed.groups.commits();
            var copy = atNextCommit(
                    look < least ? NEXT_COMMIT : Duration.ofMillis(ENOUGH_MS),
                    Signals.EXIST ? RunningCopy::freeze : RunningCopy::kill,
                    true);
            if (copy.isEmpty()) {
                return look == 0 ? Outcome.NO_COMMIT : Outcome.NONE_AHEAD;
            }
            Await.until(
                    Duration.ofMillis(ENOUGH_MS), () -> !bed.groups.commits().equals(before));
            // The commits first. What is missing from results that are read later was missing then too.
            var commits = bed.groups.commits();
            boolean unreadable = bed.results.read(Duration.ofSeconds(3)).isPresent();
            boolean ahead = IntStream.of(bed.ledger.missing(first, bed.ledger.sent()))
                    .anyMatch(number -> bed.ledger.isBehind(number, commits));
            if (ahead || unreadable || !Signals.EXIST) { // In doubt it dies here, which no correct program minds.
                copy.get().kill();
                return Outcome.KILLED;
            }
            copy.get().wake();
        }
        return Outcome.NONE_AHEAD;
    }

    /** When the most work is done and not committed. The commit is dropped, as if it had never been sent. */
    void justBeforeACommit() {
        if (atNextCommit(Duration.ofSeconds(1), RunningCopy::kill, false).isEmpty()) {
            bed.copies.get(1).kill();
        }
    }

    /** Returns the copy that the action has hit, if it committed in time. */
    private Optional<RunningCopy> atNextCommit(Duration patience, Consumer<RunningCopy> action, boolean store) {
        var trap = new Trap(action, store);
        bed.requests.onCommit = trap::spring;
        trap.aimAt(bed.copies.get(1));
        bed.within(patience, () -> {
            trap.aimAt(bed.copies.get(1)); // It may have exited, and been started again.
            return trap.hit().isPresent();
        });
        trap.aimAt(null);
        return trap.hit();
    }

    private static final class Trap {
        private final Consumer<RunningCopy> action;
        private final boolean store;
        private @Nullable RunningCopy target;
        private Optional<RunningCopy> hit = Optional.empty();

        Trap(Consumer<RunningCopy> action, boolean store) {
            this.action = action;
            this.store = store;
        }

        synchronized void aimAt(@Nullable RunningCopy copy) {
            target = copy;
        }

        synchronized Optional<RunningCopy> hit() {
            return hit;
        }

        /** On a thread of the broker's. */
        synchronized boolean spring() {
            if (target == null || hit.isPresent()) {
                return true;
            }
            action.accept(target);
            hit = Optional.of(target);
            return store;
        }
    }
}
