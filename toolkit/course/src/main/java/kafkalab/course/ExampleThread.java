package kafkalab.course;

import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** An example running on a thread of its own. */
public final class ExampleThread implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Runnable shutdown;
    private final Thread thread;
    private volatile @Nullable RuntimeException failure;
    private volatile boolean mayFail;

    ExampleThread(Runnable example, Runnable shutdown, boolean mayFail) {
        this.shutdown = shutdown;
        this.mayFail = mayFail;
        thread = example instanceof Thread own ? own : new Thread(example);
        thread.setUncaughtExceptionHandler(
                (ended, e) -> failure = e instanceof RuntimeException thrown ? thrown : new IllegalStateException(e));
        thread.setDaemon(true);
        thread.start();
    }

    public boolean hasEnded() {
        return !thread.isAlive();
    }

    /** What the example threw, if it did. */
    public Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Asks the example to stop, and waits until it has. */
    public void stop() {
        close();
        if (thread.isAlive()) {
            throw new ClaimFailed("The example stops when it is asked to.", "it ends", "it is still running");
        }
        requireNoSurprise();
    }

    void requireNoSurprise() {
        if (failure != null && !mayFail) {
            throw new ClaimFailed("The example ran without an exception.", "no exception", failure);
        }
    }

    public void askToStop() {
        if (thread.isAlive()) {
            shutdown.run();
        }
    }

    @Override
    public void close() {
        askToStop();
        try {
            thread.join(PATIENCE.toMillis());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
