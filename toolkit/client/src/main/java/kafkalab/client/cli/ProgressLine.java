package kafkalab.client.cli;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One line on stderr that is redrawn during a long run. It shows only on a terminal. */
public final class ProgressLine implements AutoCloseable {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private int drawn;

    public ProgressLine(Supplier<String> line) {
        if (Terminal.isErrorOutput()) {
            var unused = timer.scheduleAtFixedRate(() -> draw(line.get()), 500, 250, TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void draw(String line) {
        if (!timer.isShutdown()) {
            System.err.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
            drawn = Math.max(drawn, line.length());
        }
    }

    @Override
    public synchronized void close() {
        timer.shutdown();
        if (drawn > 0) {
            System.err.print("\r" + " ".repeat(drawn) + "\r");
        }
    }
}
