package kafkalab.crash.judge;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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

    private static final long TIMER_MS = 5000;
    private static final long BLOCK_MS = 1600;
    private static final int LOOKS = 8;
    private static final long ENOUGH_MS = 1500;

    private final TestBed bed;

    AimedKill(TestBed bed) {
        this.bed = bed;
    }

    /** What the hunt for a commit that is ahead of the work came to. */
    enum Outcome {
        KILLED_AHEAD,
        /** At a commit that could not be compared with the work. No correct program minds that. */
        KILLED_IN_DOUBT,
        NONE_AHEAD,
        NO_COMMIT
    }

    /** Looks at several commits, and kills it if one covers a record from {@code first} on that is not handled. */
    Outcome whenACommitIsAhead(int first) {
        long lastLook = Await.now();
        long deadline = lastLook + ENOUGH_MS;
        boolean canBlock = bed.plan.readsStdout() && bed.waitsForStdout && Signals.EXIST;
        // The first commit may be a rebalance's, so only the second tells when a timer's next one is due.
        int least = canBlock ? 3 : 2;
        for (int look = 0; look < LOOKS && (look < least || Await.now() < deadline); look++) {
            var before = bed.groups.commits();
            long blockAt = look > 0 && canBlock ? lastLook + TIMER_MS - BLOCK_MS / 2 : Long.MAX_VALUE;
            var hit = atNextCommit(NEXT_COMMIT, Signals.EXIST ? RunningCopy::freeze : RunningCopy::kill, true, blockAt);
            if (hit.isEmpty()) {
                return look == 0 ? Outcome.NO_COMMIT : Outcome.NONE_AHEAD;
            }
            var copy = hit.get().copy();
            lastLook = hit.get().millis();
            Await.until(
                    Duration.ofMillis(ENOUGH_MS), () -> !bed.groups.commits().equals(before));
            // The commits first. What is missing from results that are read later was missing then too.
            var commits = bed.groups.commits();
            boolean inDoubt = !Signals.EXIST
                    || copy.isGone()
                    || bed.results.read(Duration.ofSeconds(3)).isPresent();
            if (inDoubt || areAhead(commits, first)) {
                copy.kill();
                return inDoubt ? Outcome.KILLED_IN_DOUBT : Outcome.KILLED_AHEAD;
            }
            copy.wake();
            if (lastLook > blockAt) {
                break; // It does not commit while its stdout is blocked.
            }
        }
        return Outcome.NONE_AHEAD;
    }

    boolean areAhead(Map<Integer, Long> commits, int first) {
        return IntStream.of(bed.ledger.missing(first, bed.ledger.sent()))
                .anyMatch(number -> bed.ledger.isBehind(number, commits));
    }

    /** When the most work is done and not committed. The commit is dropped, as if it had never been sent. */
    void justBeforeACommit() {
        if (atNextCommit(Duration.ofSeconds(1), RunningCopy::kill, false, Long.MAX_VALUE)
                .isEmpty()) {
            bed.copies.get(1).kill();
        }
    }

    /**
     * Does the action to the program at its next commit, if that comes in time. From {@code blockAt} its stdout is
     * blocked for a moment: a client that commits on a thread of its own then finds it with a record in hand.
     */
    private Optional<Hit> atNextCommit(Duration patience, Consumer<RunningCopy> action, boolean store, long blockAt) {
        var trap = new Trap(action, store);
        bed.requests.onCommit = trap::spring;
        trap.aimAt(bed.copies.get(1));
        BooleanSupplier sprung = () -> {
            trap.aimAt(bed.copies.get(1)); // It may have exited, and been started again.
            return trap.hit().isPresent();
        };
        long deadline = Await.now() + patience.toMillis();
        if (!bed.within(Duration.ofMillis(Math.min(blockAt, deadline) - Await.now()), sprung) && blockAt < deadline) {
            var copy = bed.copies.get(1);
            copy.blockStdout();
            if (bed.within(Duration.ofMillis(BLOCK_MS), sprung)) {
                // Reading its stdout to compare would let the blocked write finish, even under SIGSTOP.
                copy.kill();
                Await.until(Copies.GRACE, copy::isGone);
            }
            copy.unblockStdout();
            bed.within(Duration.ofMillis(deadline - Await.now()), sprung);
        }
        trap.aimAt(null);
        return trap.hit();
    }

    private record Hit(RunningCopy copy, long millis) {}

    private static final class Trap {
        private final Consumer<RunningCopy> action;
        private final boolean store;
        private @Nullable RunningCopy target;
        private Optional<Hit> hit = Optional.empty();

        Trap(Consumer<RunningCopy> action, boolean store) {
            this.action = action;
            this.store = store;
        }

        synchronized void aimAt(@Nullable RunningCopy copy) {
            target = copy;
        }

        synchronized Optional<Hit> hit() {
            return hit;
        }

        /** On a thread of the broker's. */
        synchronized boolean spring() {
            if (target == null || hit.isPresent()) {
                return true;
            }
            hit = Optional.of(new Hit(target, Await.now()));
            action.accept(target);
            return store;
        }
    }
}
