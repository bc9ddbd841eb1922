package kafkalab.crash.judge;

import java.util.Locale;

/** What can be done to a program. */
public enum Fault {
    SIGTERM("SIGTERM", "SIGTERM"),
    KILL("kill -9", ""),
    JOIN("a copy joins and leaves", ""),
    FREEZE("frozen, evicted, woken", "SIGSTOP"),
    BROKER("the broker restarts", ""),
    BAD_RECORD("a bad record", "");

    final String title;
    /** The signal that it needs, which Windows lacks. */
    final String signal;

    Fault(String title, String signal) {
        this.title = title;
        this.signal = signal;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
