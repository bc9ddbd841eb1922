package kafkalab.crash.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;

/**
 * Sends the signals that Java has no call for. A shell that is already running does it in a fraction
 * of a millisecond. It also kills the processes that it guards if the lab itself is killed.
 */
public final class Signals implements AutoCloseable {
    public static final boolean EXIST = File.separatorChar == '/';

    private static final String SCRIPT = """
            trap '' INT TERM HUP PIPE
            while read -r signal pids; do
                guarded=$pids
                kill -"$signal" $pids
                echo
            done
            kill -9 $guarded""";

    private final Process shell;

    Signals() throws IOException {
        shell = new ProcessBuilder("/bin/sh", "-c", SCRIPT)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** The signal "0" does nothing, except that these are now the guarded ones. */
    synchronized void send(String signal, Collection<ProcessHandle> processes) {
        try {
            var line = processes.stream().map(each -> " " + each.pid()).collect(joining("", signal, "\n"));
            shell.getOutputStream().write(line.getBytes(UTF_8));
            shell.getOutputStream().flush();
            if (shell.getInputStream().read() < 0) {
                throw new IOException("The shell that sends signals has ended");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        shell.destroyForcibly();
    }
}
