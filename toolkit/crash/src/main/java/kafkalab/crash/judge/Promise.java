package kafkalab.crash.judge;

import java.util.Locale;

/** What a program claims to do with each record, whatever happens. */
public enum Promise {
    AT_LEAST_ONCE,
    EXACTLY_ONCE,
    AT_MOST_ONCE;

    boolean forbidsLoss() {
        return this != AT_MOST_ONCE;
    }

    boolean forbidsRepeats() {
        return this != AT_LEAST_ONCE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
