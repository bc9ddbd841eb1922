package kafkalab.crash.judge;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import kafkalab.client.cli.Terminal;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** Explains a loss: the commit, the records behind it, the likely mistake, and the step that shows it. */
record Evidence(Ledger ledger, Set<String> clientIds, boolean fromStdout, boolean startsAtTheEnd) {
    /** More than one poll returns by default. */
    private static final int MORE_THAN_A_BATCH = 501;

    String of(Phase phase) {
        var lines = new ArrayList<String>();
        for (int partition = 0; partition < Ledger.PARTITIONS; partition++) {
            int here = partition;
            var lost = IntStream.of(phase.lost)
                    .filter(number -> Ledger.partition(number) == here)
                    .toArray();
            if (lost.length > 0) {
                var offsets =
                        StringUtils.abbreviate(ledger.describe(lost).offsets().get(partition), 28);
                var commit = ledger.isBehind(lost[0], phase.commits)
                        ? "the commit was at " + phase.commits.get(partition)
                        : "it went past them";
                lines.add("  partition " + partition + ": offset" + (lost.length == 1 ? " " : "s ") + offsets
                        + " never handled; " + commit);
            }
        }
        lines.add("  the first has the id " + ledger.id(phase.lost[0]));
        return String.join("\n", lines);
    }

    /** {@code losing} are the phases with a loss. */
    String likelyMistake(List<Phase> losing) {
        var titles = losing.stream().map(phase -> phase.title).collect(toSet());
        boolean parallel =
                losing.stream().anyMatch(phase -> phase.outOfOrder > 0 || phase.lost.length >= MORE_THAN_A_BATCH);
        if (startsAtTheEnd
                && losing.stream().anyMatch(phase -> !phase.commits.containsKey(Ledger.partition(phase.lost[0])))) {
            return mistake(
                    "it starts at the end of a partition that has no commit. Commit, and set auto.offset.reset=earliest.",
                    "basic offset-reset");
        } else if (Set.of(CrashTest.TOMBSTONE, CrashTest.UNPARSABLE).containsAll(titles)) {
            return mistake(
                    "an exception ends the batch, and the rest of it is committed all the same, perhaps by close().",
                    "manual-commit auto-commit-traps");
        } else if (!titles.contains(Fault.KILL.title)
                && titles.stream()
                        .anyMatch(Set.of(Fault.SIGTERM.title, Fault.JOIN.title, Fault.FREEZE.title)::contains)) {
            return mistake(
                    "when it stops, it drops the rest of its batch or queue, and commits all that it polled. Finish the batch, or commit only what is done.",
                    "manual-commit auto-commit-traps");
        } else if (parallel) {
            return mistake(
                    "it hands records to other threads, or polls a large batch, and commits before that work is done.",
                    "pipeline workers");
        } else if (clientIds.contains("rdkafka")) {
            return mistake(
                    "it commits before the work. By default librdkafka does so too, from a thread of its own: set enable.auto.offset.store=false, and store each offset after the work.",
                    "manual-commit crash");
        }
        return mistake(
                "it commits before the work is done, or while other threads are still doing it.",
                "manual-commit crash");
    }

    private String mistake(String what, String step) {
        var orElse = fromStdout && step.matches(".*(workers|crash)")
                ? " Lines that wait in a logger's queue, or in a pipe to tee, are lost in the same way."
                : "";
        return WordUtils.wrap("Likely mistake: " + what + orElse, Terminal.WIDTH - 4, "\n", false)
                + "\nSee it happen: ./lab lesson " + step;
    }
}
