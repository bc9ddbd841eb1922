package kafkalab.crash.judge;

import java.time.Duration;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import kafkalab.client.time.Await;

/** Does each fault to the program, under a backlog, and waits until it has got over it. */
final class Faults {
    /** A classic member learns of a rebalance from its next heartbeat, within 3 s by default. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(4);

    private static final int MOST_ATTEMPTS = 4;

    private final TestBed bed;
    private final Copies copies;
    private final Ledger ledger;
    private final Random random;

    Faults(TestBed bed, Random random) {
        this.bed = bed;
        this.copies = bed.copies;
        this.ledger = bed.ledger;
        this.random = random;
    }

    void inject(Fault fault, Phase phase) {
        int delay = random.nextInt(200);
        int broker = 1 + random.nextInt(bed.plan.brokers);
        awaitBacklog(delay);
        ledger.startClock();
        switch (fault) {
            case SIGTERM -> {
                stop(1, phase);
                copies.start(1);
            }
            case KILL -> kill(phase);
            case JOIN -> join(phase);
            case FREEZE -> freeze(phase);
            case BROKER -> {
                bed.cluster.stopNode(broker);
                bed.cluster.startNode(broker);
                phase.commits = bed.groups.commits();
            }
            case BAD_RECORD -> throw new IllegalArgumentException("BadRecords sends those");
        }
        bed.settle(phase.first, "the fault \"" + fault.title + "\"");
    }

    private void awaitBacklog(int delay) {
        bed.load(true);
        long ready = Await.now() + 300 + delay;
        bed.within(Duration.ofSeconds(5), () -> Await.now() > ready && bed.feed.hasFoundThePace());
        awaitMidBatch();
    }

    /** Returns just after a record was handled, with more behind it. */
    private boolean awaitMidBatch() {
        bed.feed.fill();
        if (!bed.plan.readsStdout()) {
            Await.pause(Duration.ofMillis(15)); // Its results show only whole batches, and too late.
            return true;
        }
        return awaitWork(HEARTBEAT);
    }

    private boolean awaitWork(Duration patience) {
        long before = ledger.counts().handled();
        return bed.within(patience, () -> ledger.counts().handled() > before);
    }

    /** Early in a batch if it can, so that the program has a rest to drop. */
    private void stop(int instance, Phase phase) {
        var committed = new AtomicBoolean();
        bed.requests.onCommit = () -> {
            committed.set(true);
            return true;
        };
        bed.within(Duration.ofMillis(300), committed::get);
        awaitMidBatch();
        if (!copies.stop(instance)) {
            phase.notes.add("It was still running " + Copies.GRACE.toSeconds() + " s after SIGTERM, and was killed.");
        }
        phase.commits = bed.groups.commits();
    }

    private void kill(Phase phase) {
        var aim = new AimedKill(bed);
        boolean killed = !bed.groups.isShareGroup() && killWhenAhead(aim, phase);
        if (killed && bed.plan.promise.forbidsRepeats()) {
            awaitWork(bed.plan.patience());
        }
        if (!killed || bed.plan.promise.forbidsRepeats()) {
            ledger.startClock();
            aim.justBeforeACommit();
            copies.remove(1);
            phase.commits = killed ? phase.commits : bed.groups.commits();
            copies.start(1);
        }
    }

    /** Returns whether it was killed, and so has been started again. */
    private boolean killWhenAhead(AimedKill aim, Phase phase) {
        for (int attempt = 1; ; attempt++) {
            var outcome = aim.whenACommitIsAhead(phase.first);
            if (outcome == AimedKill.Outcome.NO_COMMIT && attempt == 1) {
                phase.notes.add("It made no commit while the test waited for one, so kill -9 could not be aimed.");
            }
            if (outcome == AimedKill.Outcome.NO_COMMIT || outcome == AimedKill.Outcome.NONE_AHEAD) {
                return false;
            }
            ledger.startClock();
            var dead = copies.get(1);
            copies.remove(1);
            phase.commits = bed.groups.commits();
            bed.results.read(bed.plan.patience());
            // The record in hand can get out between the look and the death, or be out but for its line's end.
            boolean nearMiss = !aim.areAhead(phase.commits, phase.first)
                    && (outcome == AimedKill.Outcome.KILLED_AHEAD || dead.diedMidLine());
            copies.start(1);
            if (!nearMiss || attempt == MOST_ATTEMPTS) {
                return true;
            }
            awaitWork(bed.plan.patience());
        }
    }

    private void join(Phase phase) {
        var firsts = bed.groups.memberIds();
        startSecond(firsts, () -> {});
        awaitWork(HEARTBEAT);
        stop(2, phase);
    }

    private void freeze(Phase phase) {
        var first = copies.get(1);
        var firsts = bed.groups.memberIds();
        first.findChildren();
        first.freeze();
        first.drain();
        bed.groups.evictAll();
        startSecond(firsts, () -> {
            first.wake(); // It may hold a lock that the second needs in order to start.
            phase.notes.add("A second copy had not started while the first was frozen, so that was woken early.");
        });
        awaitWork(HEARTBEAT); // It cannot work if the frozen one holds a lock or a transaction.
        var seconds = bed.groups.memberIds();
        first.wake();
        // The woken copy finishes its batch as if nothing had happened, and then finds out.
        bed.within(
                HEARTBEAT,
                () -> !bed.groups.view().isStable() || !bed.groups.memberIds().equals(seconds));
        stop(2, phase);
    }

    private void startSecond(Set<String> firsts, Runnable ifLate) {
        int exits = copies.exits(2);
        copies.start(2);
        BooleanSupplier joined = () -> {
            var group = bed.groups.view();
            return group.isStable()
                    && group.members().stream()
                            .anyMatch(member -> !firsts.contains(member.id())
                                    && (!member.owned().isEmpty() || firsts.size() >= Ledger.PARTITIONS));
        };
        BooleanSupplier keepsExiting = () -> copies.exits(2) >= exits + 2;
        BooleanSupplier decided = () -> joined.getAsBoolean() || keepsExiting.getAsBoolean();
        if (!bed.within(
                        bed.startUp.multipliedBy(2).plus(HEARTBEAT),
                        () -> decided.getAsBoolean() || copies.exits(2) > exits)
                || copies.exits(2) > exits) {
            ifLate.run();
        }
        if (!bed.within(bed.plan.patience(), decided) || keepsExiting.getAsBoolean()) {
            throw new CannotJudge(
                    "A second copy does not join the group "
                            + bed.groups.reader().orElse("") + bed.exitsSoFar() + ".",
                    "Copies need the same group.id. If they clash over a port, a file or an id, tell them apart with {instance}. If only one ever runs, leave join and freeze out of --faults.");
        }
    }
}
