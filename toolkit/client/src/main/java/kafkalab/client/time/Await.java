package kafkalab.client.time;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.errors.InterruptException;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** Waits, always with a deadline. */
public final class Await {
    private Await() {}

    /** Milliseconds on a clock that never jumps, for deadlines and spans. */
    public static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** Whether the condition came true in time. It is tested on the calling thread, where a consumer may live. */
    public static boolean until(Duration patience, BooleanSupplier condition) {
        try {
            Awaitility.await()
                    .atMost(patience)
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    // Keen at first, then easier on a cluster that is taking its time.
                    .pollInterval((tries, last) -> Duration.ofMillis(Math.min(5 + tries / 2, 200)))
                    .until(() -> {
                        if (Thread.currentThread().isInterrupted()) { // Awaitility would sleep through Ctrl-C.
                            throw new InterruptException("Stopped while waiting");
                        }
                        return condition.getAsBoolean();
                    });
            return true;
        } catch (ConditionTimeoutException e) {
            return false;
        }
    }

    /** The result of a call that has a timeout of its own, such as an Admin client's. */
    public static <T> T result(Future<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Whether the latch opened in time. */
    public static boolean signal(CountDownLatch latch, Duration patience) {
        try {
            return latch.await(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Lets time pass: for simulated work and for pacing, never in the hope that something has happened. */
    public static void pause(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
