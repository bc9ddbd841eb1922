package kafkalab.client.time;

import java.time.Duration;

/** A steady number of turns a second. After a stall it catches up, but only so far: a steady rate has no floods. */
public final class Pace {
    private final double nanosPerTurn;
    private final long mostBehind;
    private double due = Double.NaN;

    public Pace(double perSecond, Duration catchUp) {
        nanosPerTurn = 1e9 / perSecond;
        mostBehind = catchUp.toNanos();
    }

    /** Takes the next turn, and says how long it is until then. It is negative for a turn that is late. */
    public Duration untilNextTurn() {
        long now = System.nanoTime();
        due = Double.isNaN(due) ? (double) now : Math.max(due + nanosPerTurn, (double) (now - mostBehind));
        return Duration.ofNanos((long) (due - now));
    }
}
