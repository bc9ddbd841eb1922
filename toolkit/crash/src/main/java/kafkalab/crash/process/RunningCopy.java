package kafkalab.crash.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import kafkalab.broker.TempFiles;
import kafkalab.client.time.Await;
import org.apache.commons.io.IOUtils;

/**
 * One copy of someone's program. Its stdout can be read slowly, which holds a quick program up in the
 * middle of its work, where a fault can hit it.
 */
public final class RunningCopy implements AutoCloseable {
    /** Records a second, while it is held back. */
    public static final int PACE = 2500;

    private static final int ALL = 1 << 20;
    private static final int PIPE_BYTES = 1 << 16;
    private static final int O_NONBLOCK = 0x800;

    private final Path folder = TempFiles.folder("copy");
    private final List<RandomAccessFile> pipes = new ArrayList<>();
    private final Optional<Signals> signals;
    private final ProcessTree tree;
    private final LineReader out;
    private final LineReader err;
    private final Thread reader = new Thread(this::keepReading, "output of a copy");
    private volatile boolean heldBack;
    private volatile boolean blocked;
    private volatile boolean killed;
    private volatile boolean closed;
    private boolean diedMidLine;
    private long allowance;

    /** {@code onOut} returns the number of records that a line tells of. */
    public RunningCopy(ProcessBuilder command, ToIntFunction<String> onOut, Consumer<String> onErr) throws IOException {
        // Java closes a child's own pipes when it ends, although what that child has started may write on.
        var named = Signals.EXIST
                ? List.of(namedPipe("out", command::redirectOutput), namedPipe("err", command::redirectError))
                : List.<InputStream>of();
        tree = new ProcessTree(command);
        signals = Signals.EXIST ? Optional.of(new Signals()) : Optional.empty();
        out = new LineReader(
                named.isEmpty() ? tree.root().getInputStream() : named.get(0),
                line -> allowance -= onOut.applyAsInt(line));
        err = new LineReader(named.isEmpty() ? tree.root().getErrorStream() : named.get(1), onErr);
        send("0");
        reader.setDaemon(true);
        reader.start();
    }

    private InputStream namedPipe(String name, Consumer<File> redirect) throws IOException {
        var file = folder.resolve(name).toFile();
        if (new ProcessBuilder("mkfifo", file.getPath()).start().onExit().join().exitValue() != 0) {
            throw new IOException("mkfifo cannot make " + file);
        }
        var bothEnds = new RandomAccessFile(file, "rw"); // So that opening it waits for nobody.
        pipes.add(bothEnds);
        redirect.accept(file);
        return new FileInputStream(bothEnds.getFD());
    }

    private void keepReading() {
        for (long last = Await.now(); !closed; ) {
            Await.pause(Duration.ofMillis(4));
            long now = Await.now();
            if (!blocked) {
                read(heldBack ? OptionalLong.of((now - last) * PACE / 1000) : OptionalLong.empty());
            }
            last = now;
        }
    }

    private synchronized void read(OptionalLong records) {
        try {
            if (closed) {
                return;
            }
            err.read(ALL);
            if (records.isEmpty()) {
                out.read(ALL);
                allowance = 0;
            } else {
                allowance = Math.min(allowance + records.getAsLong(), PACE / 20);
                int pieces = 0;
                while (allowance > 0 && pieces < 128 && out.read(512)) {
                    pieces++;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads all that it has written so far. */
    public void drain() {
        read(OptionalLong.empty());
    }

    public void holdBack(boolean wanted) {
        heldBack = wanted;
    }

    /** Fills its stdout with bytes that {@link LineReader} drops, so that it waits in its next write. */
    public void blockStdout() {
        blocked = true;
        var filler = new Thread(() -> {
            try {
                pipes.get(0).write(new byte[PIPE_BYTES]);
            } catch (IOException closedMeanwhile) {
                // Then nothing is left to block.
            }
        });
        filler.setDaemon(true);
        filler.start();
    }

    public void unblockStdout() {
        blocked = false;
    }

    /** Whether its stdout has the flag O_NONBLOCK. Only Linux tells. */
    public boolean neverWaitsForStdout() {
        try {
            var flags = Files.readAllLines(Path.of("/proc/" + tree.root().pid() + "/fdinfo/1")).stream()
                    .filter(line -> line.startsWith("flags:"));
            return flags.anyMatch(line -> (Long.parseLong(line.replaceAll("\\D", ""), 8) & O_NONBLOCK) != 0);
        } catch (IOException notLinux) {
            return false;
        }
    }

    /** Finds the processes that it has started, so that the next signal reaches them without delay. */
    public void findChildren() {
        tree.search();
        send("0");
    }

    public void freeze() {
        send("STOP");
    }

    public void wake() {
        send("CONT");
    }

    private void send(String signal) {
        signals.filter(shell -> !closed).ifPresent(shell -> shell.send(signal, tree.known()));
    }

    public void terminate() {
        tree.terminate();
    }

    public void kill() {
        killed = true;
        tree.killKnown();
    }

    /** Present if it has ended by itself. */
    public OptionalInt exitCode() {
        return tree.root().isAlive() || killed
                ? OptionalInt.empty()
                : OptionalInt.of(tree.root().exitValue());
    }

    /** Known once it is closed. */
    public synchronized boolean diedMidLine() {
        return diedMidLine;
    }

    public boolean isGone() {
        return tree.known().isEmpty();
    }

    /** Kills what is left of it, and reads the rest of its output. */
    @Override
    public void close() {
        tree.close();
        synchronized (this) {
            drain();
            diedMidLine = out.endLine();
            err.endLine();
            closed = true;
        }
        signals.ifPresent(Signals::close);
        pipes.forEach(IOUtils::closeQuietly);
        TempFiles.deleteIfInside(folder);
    }
}
