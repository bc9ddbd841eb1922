package kafkalab.crash.judge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import kafkalab.crash.process.Signals;

/** Puts a program through a plan's faults on a private broker, and counts what it lost and repeated. */
public final class CrashTest {
    static final String CALM = "no fault";
    static final String TOMBSTONE = "a tombstone";
    static final String UNPARSABLE = "an unparsable record";

    private final Plan plan;
    private final TestBed bed;
    private final Consumer<String> progress;
    private final List<Phase> phases = new ArrayList<>();
    private Ledger.Counts counted = new Ledger.Counts(0, 0, 0);
    private int exitsCounted;
    /** What is missing below this number is lost: a clean restart did not bring it. */
    private int confirmed;

    private CrashTest(TestBed bed, Consumer<String> progress) {
        this.plan = bed.plan;
        this.bed = bed;
        this.progress = progress;
    }

    public static Verdict run(Plan plan, Consumer<String> progress) {
        plan.check();
        try (var bed = new TestBed(plan)) {
            progress.accept(
                    "Broker: " + bed.settings + ", a private one. Topic: " + plan.topic + ". Seed: " + plan.seed + ".");
            return new CrashTest(bed, progress).judge();
        }
    }

    private Verdict judge() {
        var wanted = plan.faults.isEmpty() ? List.of(Fault.values()) : List.copyOf(EnumSet.copyOf(plan.faults));
        var skipped = wanted.stream()
                .filter(fault -> !Signals.EXIST && !fault.signal.isEmpty())
                .toList();
        Optional<String> trouble = Optional.empty();
        try {
            if (skipped.size() == wanted.size()) {
                throw new CannotJudge(
                        "This system lacks the signals for these faults.", "Choose others with --faults.");
            }
            end(new Phase(CALM, new CalmRound(bed).run()));
            injectAll(wanted.stream().filter(fault -> !skipped.contains(fault)).toList());
            countLosses();
        } catch (CannotJudge e) {
            bed.copies.close();
            trouble = Optional.of(e.getMessage()
                    + (bed.copies.log().total() == 0
                            ? ""
                            : "\nThe end of its log:\n" + bed.copies.log().lastLines(12)));
            // What earlier faults showed still stands, where the group's commits bear it out.
            var commits = phases.isEmpty() ? Map.<Integer, Long>of() : bed.groups.commits();
            boolean seen =
                    !phases.isEmpty() && bed.results.read(plan.patience()).isEmpty();
            phases.forEach(phase -> phase.lost =
                    lost(phase, number -> seen && (number < confirmed || bed.ledger.isBehind(number, commits))));
        }
        return new Verdict(
                plan,
                phases,
                skipped,
                trouble,
                new Evidence(
                        bed.ledger,
                        bed.requests.clientIds,
                        plan.readsStdout(),
                        !phases.isEmpty() && bed.startsAtTheEnd()));
    }

    private void injectAll(List<Fault> faults) {
        var random = new Random(plan.seed);
        var injector = new Faults(bed, random);
        for (int round = 1; round <= plan.rounds; round++) {
            var order = new ArrayList<>(faults);
            order.remove(Fault.BAD_RECORD);
            Collections.shuffle(order, random);
            for (var fault : order) {
                var phase = begin((plan.rounds > 1 ? "Round " + round + ": " : "") + fault.title, fault.title);
                injector.inject(fault, phase);
                end(phase);
            }
        }
        confirmLosses();
        // Last, since a program may never get past them.
        for (var title : faults.contains(Fault.BAD_RECORD) ? List.of(TOMBSTONE, UNPARSABLE) : List.<String>of()) {
            if (isStuck()) {
                phases.get(phases.size() - 1).notes.add("The test did not get as far as " + title + ".");
            } else {
                var phase = begin(title, title);
                new BadRecords(bed).send(title.equals(TOMBSTONE), phase);
                end(phase);
            }
        }
    }

    private Phase begin(String notice, String title) {
        progress.accept("  " + notice + " ...");
        return new Phase(title, bed.ledger.sent());
    }

    private void end(Phase phase) {
        phases.add(phase);
        if (!phase.stuck && !phase.title.equals(CALM)) {
            phase.recovery = OptionalLong.of(bed.ledger.longestPause());
        }
        phase.end = bed.ledger.sent();
        countUpTo(phase);
    }

    private void countUpTo(Phase phase) {
        var now = bed.ledger.counts();
        phase.repeated += now.repeated() - counted.repeated();
        phase.outOfOrder += now.outOfOrder() - counted.outOfOrder();
        phase.exits += bed.copies.exits() - exitsCounted;
        counted = now;
        exitsCounted = bed.copies.exits();
    }

    private boolean isStuck() {
        return phases.stream().anyMatch(phase -> phase.stuck);
    }

    /** A record is lost only if the program has gone past it, and a clean restart does not bring it back. */
    private void confirmLosses() {
        int first = Math.max(confirmed, phases.get(0).first);
        int end = phases.get(phases.size() - 1).end;
        if (bed.ledger.missing(first, end).length > 0) {
            progress.accept("  a clean restart, for the records that are still missing ...");
            bed.copies.stop(1);
            bed.copies.start(1);
            bed.settle(first, "a clean restart");
            BooleanSupplier decided = () -> {
                var commits = bed.groups.commits();
                return IntStream.of(bed.ledger.missing(first, end))
                        .allMatch(number -> bed.ledger.isBehind(number, commits));
            };
            if (!bed.requests.commitsOutsideTransactions) { // Then no commit may ever come to decide it.
                bed.whileBusy(plan.patience().dividedBy(6), decided);
            } else if (!bed.whileBusy(plan.patience(), decided)) {
                throw new CannotJudge(
                        "It has gone past some records, and neither handles nor commits them.",
                        "If they only take longer, raise --patience.");
            }
            countUpTo(phases.get(phases.size() - 1));
        }
        confirmed = end;
    }

    private void countLosses() {
        if (!isStuck()) {
            confirmLosses();
        }
        bed.copies.stop(1);
        bed.results.read(plan.patience()).ifPresent(failure -> {
            throw new CannotJudge(failure, "It must work after the program has stopped, too.");
        });
        var commits = bed.groups.commits();
        phases.forEach(phase ->
                phase.lost = lost(phase, number -> number < confirmed || bed.ledger.isBehind(number, commits)));
        countUpTo(phases.get(phases.size() - 1));
    }

    private int[] lost(Phase phase, IntPredicate certain) {
        return IntStream.of(bed.ledger.missing(phase.first, phase.end))
                .filter(bed.ledger::isOvertaken)
                .filter(certain)
                .toArray();
    }
}
