package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.client.Terminal;
import org.apache.kafka.common.utils.internals.Exit;
import org.jspecify.annotations.Nullable;

/**
 * One run of an Apache tool's {@code main} in this process. The tools print errors on stdout, with
 * stack traces, and one of them then exits with 0. This sorts that out.
 *
 * @param messages what the tool said besides its results, without stack traces
 */
record ToolRun(boolean failed, Optional<String> usageError, String messages) {
    /** Unwinds a tool that has asked to end the process. */
    private static final class Exited extends Error {
        final int code;

        Exited(int code, @Nullable String message) {
            super(message);
            this.code = code;
        }
    }

    static ToolRun of(Consumer<String[]> main, List<String> arguments, boolean showResults) {
        var stdout = System.out;
        var stderr = System.err;
        var results = new ByteArrayOutputStream();
        var messages = new ByteArrayOutputStream();
        var exits = new ArrayList<Exited>();
        System.setOut(new PrintStream(results, true, UTF_8));
        System.setErr(new PrintStream(messages, true, UTF_8));
        Exit.setExitProcedure((code, message) -> {
            exits.add(new Exited(code, message));
            System.setErr(
                    new PrintStream(OutputStream.nullOutputStream(), false, UTF_8)); // It would report the unwinding.
            throw exits.get(0);
        });
        try {
            main.accept(arguments.toArray(String[]::new));
        } catch (Exited expected) {
            // Recorded above. The first exit counts: a tool may catch it and exit again.
        } catch (RuntimeException e) {
            exits.add(new Exited(1, e.getMessage()));
        } finally {
            Exit.resetExitProcedure();
            System.setOut(stdout);
            System.setErr(stderr);
        }

        var isError = results.toString(UTF_8).lines().collect(partitioningBy(line -> line.startsWith("Error")));
        var errors = isError.getOrDefault(true, List.of());
        if (showResults) {
            isError.getOrDefault(false, List.of()).stream()
                    .filter(line -> !isStackTrace(line))
                    .forEach(Terminal::print);
        }
        var said = Stream.concat(errors.stream(), messages.toString(UTF_8).lines())
                .filter(line -> !isStackTrace(line))
                .collect(joining("\n"));
        var failure = exits.stream().findFirst().filter(exit -> exit.code != 0);
        return new ToolRun(failure.isPresent() || !errors.isEmpty(), failure.map(Exited::getMessage), said.strip());
    }

    private static boolean isStackTrace(String line) {
        return line.matches("\\s+(at |\\.\\.\\. ).*|(Caused by: )?([a-z]+\\.){2,}[\\w.$]+(Exception|Exited).*");
    }
}
