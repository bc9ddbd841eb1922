package kafkalab.course;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds a handler in the middle of its work until the step lets it go on. */
public final class Gate {
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private final AtomicInteger arrivals = new AtomicInteger();

    /** Returns once the gate is open. */
    public void pass() {
        arrivals.incrementAndGet();
        opened.join();
    }

    public int arrivals() {
        return arrivals.get();
    }

    public void open() {
        opened.complete(true);
    }
}
