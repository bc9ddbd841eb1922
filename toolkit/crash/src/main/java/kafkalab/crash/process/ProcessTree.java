package kafkalab.crash.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.time.Await;

/** A process and all that it starts. None of them outlives this one. */
public final class ProcessTree implements AutoCloseable {
    /** Children inherit it, so it still names those whose parent has gone. */
    private static final String MARK = "KAFKA_LAB_PROCESS";

    private static final Set<ProcessTree> open = ConcurrentHashMap.newKeySet();

    static {
        Shutdown.atExit(() -> open.forEach(ProcessTree::kill));
    }

    private final String mark = UUID.randomUUID().toString();
    private final Set<ProcessHandle> known = ConcurrentHashMap.newKeySet();
    private final Process root;

    public ProcessTree(ProcessBuilder command) throws IOException {
        command.environment().put(MARK, mark);
        root = command.start();
        known.add(root.toHandle());
        open.add(this);
    }

    public Process root() {
        return root;
    }

    /** Those that were found at the last {@link #search}, and still run. */
    public List<ProcessHandle> known() {
        // A process that has died and has not been collected still counts as alive, but has no command.
        known.removeIf(each -> each.pid() == root.pid()
                ? !root.isAlive()
                : each.info().command().isEmpty());
        return List.copyOf(known);
    }

    public List<ProcessHandle> search() {
        known().forEach(each -> each.descendants().forEach(known::add));
        if (Files.isDirectory(Path.of("/proc/self"))) {
            ProcessHandle.allProcesses().filter(this::isMarked).forEach(known::add);
        }
        return known();
    }

    private boolean isMarked(ProcessHandle process) {
        try {
            return process.pid() != ProcessHandle.current().pid()
                    && Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
                            .contains(MARK + "=" + mark);
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }

    /** SIGTERM to each, as a service manager sends it. A wrapper script would not pass it on. */
    public void terminate() {
        search().forEach(ProcessHandle::destroy);
    }

    /** kill -9, at once. It goes through the handles, which leaves what is still in the pipes readable. */
    public void killKnown() {
        known.forEach(ProcessHandle::destroyForcibly);
    }

    /** Returns once they are all gone, also any that were started meanwhile. */
    public void kill() {
        boolean interrupted = Thread.interrupted(); // Ctrl-C ends the command, not its tidying up.
        Await.until(Duration.ofSeconds(10), () -> {
            var left = search();
            killKnown();
            return left.isEmpty();
        });
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        kill();
        open.remove(this);
    }
}
