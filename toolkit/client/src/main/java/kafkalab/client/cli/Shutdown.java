package kafkalab.client.cli;

import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The one shutdown hook, so that things end in order: on Ctrl-C the command is asked to stop and
 * gets a moment to do so, and only then is what it stood on cleared away.
 */
public final class Shutdown {
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private static final Deque<Runnable> stops = new ConcurrentLinkedDeque<>();
    private static final Deque<Runnable> cleanups = new ConcurrentLinkedDeque<>();
    private static final CountDownLatch commandEnded = new CountDownLatch(1);
    private static volatile boolean signalled;
    private static volatile boolean signalIsNormalEnd;
    private static volatile int exitCode = 1;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::hook, "lab-shutdown"));
    }

    private Shutdown() {}

    /** Says how to make the running command return when Ctrl-C is pressed. */
    public static void onSignal(Runnable stop) {
        stops.push(stop);
        if (signalled) {
            stop.run();
        }
    }

    /** Like {@link #onSignal}, but the process ends with the command's own exit code instead of 130. */
    public static void onSignalEndNormally(Runnable stop) {
        signalIsNormalEnd = true;
        onSignal(stop);
    }

    /** Runs last, however the process ends, short of a kill. The newest runs first. */
    public static void atExit(Runnable cleanup) {
        cleanups.push(cleanup);
    }

    public static boolean signalled() {
        return signalled;
    }

    static void exit(int code) {
        exitCode = code;
        commandEnded.countDown();
        System.exit(code);
    }

    private static void hook() {
        try {
            if (commandEnded.getCount() > 0 && !stops.isEmpty()) {
                signalled = true;
                stops.forEach(Runnable::run);
                commandEnded.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            cleanups.forEach(Runnable::run);
        }
        if (signalled && signalIsNormalEnd) {
            halt(exitCode);
        } else if (commandEnded.getCount() == 0) { // Otherwise a learner's own hook may be at work.
            wakeSelectors();
        }
    }

    /** Ends the process now, with no hooks. */
    public static void halt(int code) {
        wakeSelectors();
        Runtime.getRuntime().halt(code);
    }

    /**
     * The JVM lingers for 300 ms if a thread waits in a selector, as a broker's and a client's always do. There,
     * an interrupt only makes the selector return. Elsewhere it could close a file that is being written.
     */
    private static void wakeSelectors() {
        Thread.getAllStackTraces().forEach((thread, stack) -> {
            for (var frame : stack) {
                if (frame.getMethodName().equals("lockAndDoSelect")) {
                    thread.interrupt();
                }
            }
        });
    }
}
