package kafkalab.course.exercise;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What the course asks of every consumer from lesson 1 on, tried on the processes that a check has running. That no
 * commit is ahead of the work is not here, since {@link CheckRun} watches for it all the time.
 */
public final class Guarantees {
    public static final String LOOP_ENDS =
            "the loop ends, or leaves records out. An empty poll only means \"nothing yet\"";

    /** Four bytes are a key for a String and for an Integer deserializer. */
    private static final byte[] KEY = "four".getBytes(UTF_8);

    private Guarantees() {}

    /** Call it last, since the code may end. */
    public static void all(CheckRun check) {
        allButSafeClose(check);
        closedSafely(check);
    }

    /** The same, for a check that has done something which could cause repeats. */
    public static void all(CheckRun check, String when, String slipIfRepeated) {
        keepsPolling(check, when, slipIfRepeated);
        commitsItsWork(check);
        skipsNoFailedRecord(check);
        closedSafely(check);
    }

    /** For an exercise whose starter once let close() commit a batch in which the handler had thrown. */
    public static void allButSafeClose(CheckRun check) {
        keepsPolling(check);
        commitsItsWork(check);
        skipsNoFailedRecord(check);
    }

    public static void keepsPolling(CheckRun check) {
        keepsPolling(check, "With nothing going wrong", "the handler is called twice, or the loop seeks back");
    }

    /** And it has handled nothing twice. The two texts are for the verdict if it has. */
    public static void keepsPolling(CheckRun check, String when, String slipIfRepeated) {
        handlesLateRecords(check);
        check.requireNoRepeats(when, slipIfRepeated);
    }

    /** After many empty polls it handles what comes next, even a record with neither key nor value. */
    public static void handlesLateRecords(CheckRun check) {
        check.awaitAllHandled(LOOP_ENDS);
        awaitIdle(check, Sign.IDLE);
        check.ends().keySet().forEach(partition -> check.send(partition, KEY, "a late order"));
        check.awaitAllHandled(LOOP_ENDS);
        check.send(0, null, (String) null);
        check.awaitAllHandled("a key or a value can be null, and the handler gets that record too");
        awaitIdle(check, Sign.IDLE);
    }

    /** Gives a loop that reads a clock some seconds in which to end. */
    public static void hasNoDeadline(CheckRun check) {
        awaitIdle(check, Sign.SETTLED);
    }

    private static void awaitIdle(CheckRun check, Sign sign) {
        var ends = check.ends();
        check.await(
                "It did not go on polling when there was nothing to read",
                "the loop has an exit. More records can always come",
                () -> CheckRun.reaches(furthest(check, process -> process.latest(sign)), ends));
    }

    /** Auto commit counts at once: the check does not wait for its timer. */
    public static void commitsItsWork(CheckRun check) {
        var ends = check.ends();
        var groups = check.lab().groups();
        var partitions = Set.copyOf(check.lab().topics().partitions(check.topic()));
        check.await(
                () -> "All was handled, but the group's lag stays at " + groups.lag(check.group(), check.topic()),
                "nothing commits, or not the next offset to read, which is the last one handled plus 1",
                () -> CheckRun.reaches(furthest(check, LearnerProcess::commits), ends)
                        || groups.lag(check.group(), check.topic()) == 0,
                () -> CheckRun.reaches(furthest(check, process -> process.latest(Sign.SETTLED)), ends)
                        && groups.heldByTransaction(check.group(), partitions, Duration.ofMinutes(1))
                                .isEmpty());
    }

    /** The handler throws once, in the middle of a batch. The code may end, or try again, but not move on. */
    public static void skipsNoFailedRecord(CheckRun check) {
        var processes = check.running();
        processes.forEach(check::mayEnd);
        sendOutage(check);
        var end = Map.of(0, check.ends().getOrDefault(0, 0L));
        check.await(
                () -> "The handler threw because a database was away, and run() went on without that record",
                "the exception is caught or left in a Future. Let it end run(), or try the record again",
                () -> processes.stream().anyMatch(process -> process.saw(Sign.THREW) && process.hasEnded())
                        || check.tally().missing().isEmpty(),
                () -> processes.stream().allMatch(LearnerProcess::hasEnded)
                        || processes.stream()
                                .anyMatch(process -> process.saw(Sign.THREW)
                                        && CheckRun.reaches(process.latest(Sign.SETTLED), end)));
    }

    public static void sendOutage(CheckRun check) {
        check.send(0, KEY, "an order before an outage", CheckRun.OUTAGE, "an order after an outage");
    }

    /** After {@link #skipsNoFailedRecord}: the broker has no commit past that record. */
    public static void closedSafely(CheckRun check) {
        var lost = check.tally().lostBelow(check.lab().groups().committed(check.group(), check.topic()));
        check.require(
                lost.isEmpty(),
                "The handler threw, and " + CheckRun.were(lost) + " committed although never handled",
                "something commits on the way out. With auto commit, close() commits all that was polled");
    }

    private static Map<Integer, Long> furthest(CheckRun check, Function<LearnerProcess, Map<Integer, Long>> offsets) {
        var furthest = new HashMap<Integer, Long>();
        check.running().stream()
                .map(offsets)
                .forEach(each -> each.forEach((partition, offset) -> furthest.merge(partition, offset, Math::max)));
        return furthest;
    }
}
