package kafkalab.crash.judge;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kafkalab.client.time.Await;
import kafkalab.crash.process.OutputTail;
import kafkalab.crash.process.RunningCopy;
import kafkalab.crash.process.Signals;

/** A shell command that prints all results so far, such as a query. */
final class CommandResults implements Results {
    private static final Duration GLANCE = Duration.ofSeconds(2);
    private static final long MOST_CHARACTERS = 2_000_000_000L;

    private final String command;
    private final UnaryOperator<ProcessBuilder> withAddress;
    private final Pattern match;
    private final Ledger ledger;
    private long nextGlance;
    private Duration longest = Duration.ZERO;

    CommandResults(String command, UnaryOperator<ProcessBuilder> withAddress, Pattern match, Ledger ledger) {
        this.command = command;
        this.withAddress = withAddress;
        this.match = match;
        this.ledger = ledger;
    }

    /** A failure is no news: the table may not exist yet, or a frozen copy may lock it. */
    @Override
    public void glance() {
        long start = Await.now();
        if (start >= nextGlance) {
            read(GLANCE.plus(longest.multipliedBy(2)));
            nextGlance = Await.now() + Math.max(50, Math.min(1000, 2 * (Await.now() - start)));
        }
    }

    @Override
    public Optional<String> read(Duration patience) {
        var counts = new int[ledger.sent()];
        var errors = new OutputTail();
        var printed = new AtomicLong();
        var earlierRun = new AtomicBoolean();
        ToIntFunction<String> count = line -> {
            printed.addAndGet(line.length());
            if (match.matcher(line).find()) {
                earlierRun.compareAndSet(false, ledger.namesAnotherRun(line));
                IntStream.of(ledger.numbersIn(line))
                        .filter(number -> number < counts.length)
                        .forEach(number -> counts[number]++);
            }
            return 0;
        };
        var shell =
                Signals.EXIST ? new ProcessBuilder("/bin/sh", "-c", command) : new ProcessBuilder("cmd", "/c", command);
        long start = Await.now();
        OptionalInt exitCode;
        try (var running = new RunningCopy(withAddress.apply(shell), count, line -> errors.add(line + "\n"))) {
            Await.until(patience, () -> running.exitCode().isPresent() || printed.get() > MOST_CHARACTERS);
            exitCode = running.exitCode();
        } catch (IOException e) {
            return Optional.of("--results-command cannot be started: " + e.getMessage());
        }
        if (earlierRun.get()) {
            throw new CannotJudge(
                    "The results hold ids from an earlier crash test.",
                    "Empty the table, and any offsets that are stored beside it. Each test has a new broker.");
        } else if (exitCode.isEmpty() || exitCode.getAsInt() != 0) {
            var how = exitCode.isEmpty()
                    ? "did not end in " + patience.toSeconds() + " s"
                    : "exits with code " + exitCode.getAsInt();
            return Optional.of("--results-command " + how
                    + (errors.total() == 0 ? "." : ": " + errors.lastLines(3).strip()));
        }
        longest = Duration.ofMillis(Math.max(longest.toMillis(), Await.now() - start));
        ledger.replaceAll(counts);
        return Optional.empty();
    }
}
