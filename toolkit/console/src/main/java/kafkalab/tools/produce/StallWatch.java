package kafkalab.tools.produce;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import kafkalab.client.cli.Terminal;

/** Speaks up, once, when records wait and none is acknowledged. The producer would retry in silence for two minutes. */
final class StallWatch implements AutoCloseable {
    private static final int SECONDS = 5;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private long storedWhileWaiting = -1;

    StallWatch(LongSupplier sent, LongSupplier stored) {
        var unused = timer.scheduleWithFixedDelay(
                () -> look(sent.getAsLong(), stored.getAsLong()), SECONDS, SECONDS, TimeUnit.SECONDS);
    }

    private void look(long sent, long stored) {
        if (stored == storedWhileWaiting) {
            Terminal.notice("Nothing has been acknowledged for " + SECONDS + " s. Still trying; --verbose shows why.");
            timer.shutdown();
        }
        storedWhileWaiting = sent > stored ? stored : -1;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
