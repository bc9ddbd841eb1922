package kafkalab.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.crash.process.OutputTail;
import kafkalab.crash.process.ProcessTree;

/** An example in a JVM of its own, so that it can really die. It never outlives this process. */
public final class Child implements AutoCloseable {
    public static final String STOP = "stop";
    public static final String WORK = "work ";

    private final ProcessTree tree;
    private final Process process;
    private final PrintStream orders;
    private final Thread eventReader;
    private volatile boolean started;
    private final OutputTail log = new OutputTail();
    private final Thread logReader;
    private volatile Optional<String> failure = Optional.empty();

    /** {@code main} reads its settings from the first line of stdin, and writes {@link Event}s to stdout. */
    public Child(Class<?> main, List<String> arguments, ClientSettings settings, Consumer<Event> listener) {
        tree = ChildJvm.start(main, arguments, pipes -> pipes);
        process = tree.root();
        orders = new PrintStream(process.getOutputStream(), true, UTF_8);
        orders.println(settings.properties().entrySet().stream()
                .map(setting -> URLEncoder.encode(setting.getKey().toString(), UTF_8) + "="
                        + URLEncoder.encode(setting.getValue().toString(), UTF_8))
                .collect(joining("&")));
        eventReader = daemon(() -> process.inputReader(UTF_8).lines().forEach(line -> {
            if (line.equals(Event.STARTED)) {
                started = true;
            } else if (line.startsWith(Event.FAILED)) {
                failure = Optional.of(line.substring(Event.FAILED.length()));
            } else {
                listener.accept(Event.parse(line));
            }
        }));
        logReader = daemon(this::keepEndOfLog);
    }

    private static Thread daemon(Runnable task) {
        var thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** In pieces rather than lines, because a learner's code may print one line without end. */
    private void keepEndOfLog() {
        var piece = new char[8192];
        try (var text = process.errorReader()) {
            for (int length; (length = text.read(piece)) >= 0; ) {
                log.add(new String(piece, 0, length));
            }
        } catch (IOException e) {
            log.add(e.toString());
        }
    }

    public boolean isStarting() {
        return !started && process.isAlive();
    }

    /** Whether it is gone, and the listener has had all its events. */
    public boolean hasEnded() {
        return !process.isAlive() && !eventReader.isAlive() && !logReader.isAlive();
    }

    public int exitCode() {
        return process.exitValue();
    }

    /** What the example threw, if it did. */
    public Optional<String> failure() {
        return failure;
    }

    /** The last of what it printed. */
    public String log() {
        return log.toString();
    }

    /** How many characters it has printed in all. */
    public long printed() {
        return log.total();
    }

    public void setWork(int millis) {
        orders.println(WORK + millis);
    }

    /** Calls the example's {@code shutdown()}, as Ctrl-C would. */
    public void askToStop() {
        orders.println(STOP);
    }

    /** kill -9. The listener still gets the events that are in the pipe. */
    @Override
    public void close() {
        tree.close();
        Await.until(Duration.ofSeconds(10), this::hasEnded);
        orders.close();
    }
}
