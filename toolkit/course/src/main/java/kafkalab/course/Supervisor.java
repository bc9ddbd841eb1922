package kafkalab.course;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kafkalab.client.cli.Terminal;
import kafkalab.client.time.Await;
import kafkalab.crash.Child;

/** The threads and processes of one step. Whatever the step waits for, it notices when one of them fails. */
final class Supervisor implements AutoCloseable {
    private static final Duration QUIET = Duration.ofSeconds(8);

    private final List<ExampleThread> threads = new ArrayList<>();
    private final List<Child> children = new ArrayList<>();
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    ExampleThread add(ExampleThread thread) {
        threads.add(thread);
        return closeLater(thread);
    }

    Child add(Child child) {
        children.add(child);
        return closeLater(child);
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        resources.push(resource);
        return resource;
    }

    void requireNoSurprise() {
        threads.forEach(ExampleThread::requireNoSurprise);
        for (var child : children) {
            child.failure().ifPresent(thrown -> {
                throw new ClaimFailed("The example ran without an exception.", "no exception", thrown);
            });
        }
    }

    <T> T await(Duration patience, String expected, Supplier<T> look, Predicate<T> done) {
        var seen = new AtomicReference<T>();
        BooleanSupplier arrived = () -> {
            requireNoSurprise();
            var now = look.get();
            seen.set(now);
            return done.test(now);
        };
        if (!Await.until(QUIET, arrived)) {
            Terminal.notice("(still waiting for " + expected + ")");
            if (!Await.until(patience.minus(QUIET), arrived)) {
                throw new ClaimFailed("This step waited " + patience.toSeconds() + " s in vain.", expected, seen.get());
            }
        }
        return requireNonNull(seen.get());
    }

    @Override
    public void close() {
        Thread.interrupted(); // Ctrl-C ends the step, not its tidying up.
        threads.forEach(ExampleThread::askToStop);
        for (var resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                Terminal.notice("While tidying up: " + e);
            }
        }
    }
}
