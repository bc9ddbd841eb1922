package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.internals.Exit;
import org.jspecify.annotations.Nullable;

/**
 * One run of an Apache tool's {@code main} in this process. The tools print errors on stdout, with
 * stack traces, and one of them then exits with 0. A topic or a group can be named like any error, so
 * this sorts their output by the method that printed it, and never by its text.
 */
final class ToolRun {
    private static final Set<String> PRINT_ERRORS = Set.of("printError", "printException");

    /** Prints the message of what the tool did not catch, and then its stack trace. */
    private static final String LAST_RESORT = "mainNoExit";

    private final ByteArrayOutputStream results = new ByteArrayOutputStream();
    private final ByteArrayOutputStream messages = new ByteArrayOutputStream();
    private boolean printedError;
    private @Nullable Exited exit;

    /** Unwinds a tool that has asked to end the process. */
    private static final class Exited extends Error {
        final int code;

        Exited(int code, @Nullable String message) {
            super(message);
            this.code = code;
        }
    }

    private ToolRun() {}

    static ToolRun of(Consumer<String[]> main, List<String> arguments) {
        var run = new ToolRun();
        var stdout = System.out;
        var stderr = System.err;
        System.setOut(run.sorterFor(run.results));
        System.setErr(run.sorterFor(run.messages));
        Exit.setExitProcedure((code, message) -> {
            throw run.exit(code, message);
        });
        try {
            main.accept(arguments.toArray(String[]::new));
        } catch (Exited expected) {
            // Recorded above.
        } catch (RuntimeException e) {
            var unused = run.exit(1, e.getMessage());
        } finally {
            Exit.resetExitProcedure();
            System.setOut(stdout);
            System.setErr(stderr);
        }
        return run;
    }

    boolean failed() {
        return printedError || (exit != null && exit.code != 0);
    }

    Optional<String> usageError() {
        return Optional.ofNullable(exit).filter(first -> first.code != 0).map(Exited::getMessage);
    }

    String results() {
        return results.toString(UTF_8);
    }

    /** What the tool said besides its results, without stack traces. */
    String messages() {
        return messages.toString(UTF_8).strip();
    }

    /** The first exit counts: a tool may catch it, report it and exit again. */
    private Exited exit(int code, @Nullable String message) {
        if (exit == null) {
            exit = new Exited(code, message);
        }
        return exit;
    }

    private PrintStream sorterFor(ByteArrayOutputStream usual) {
        var sorter = new OutputStream() {
            @Override
            public void write(int single) {
                write(new byte[] {(byte) single}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                destination(usual).ifPresent(stream -> stream.write(bytes, offset, length));
            }
        };
        return new PrintStream(sorter, true, UTF_8);
    }

    private Optional<ByteArrayOutputStream> destination(ByteArrayOutputStream usual) {
        var printer = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().startsWith("org.apache.kafka.")
                                || frame.getClassName().equals(Throwable.class.getName()))
                        .map(StackWalker.StackFrame::getMethodName)
                        .findFirst())
                .orElse("");
        if (exit != null || printer.contains("StackTrace") || (printer.equals(LAST_RESORT) && printedError)) {
            return Optional.empty();
        } else if (PRINT_ERRORS.contains(printer) || printer.equals(LAST_RESORT)) {
            printedError = true;
            return Optional.of(messages);
        }
        return Optional.of(usual);
    }
}
