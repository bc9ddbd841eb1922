package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import kafkalab.client.cluster.PartitionProgress;

/** The group's place in one partition, at each look in which it was known. */
final class PartitionHistory {
    record Point(long millis, PartitionProgress place) {
        long first() {
            return place.partition().first().orElseThrow();
        }

        long stableEnd() {
            return place.partition().stableEnd().orElseThrow();
        }

        long end() {
            return place.partition().end().orElseThrow();
        }

        /** Without a commit, all that the partition holds counts as waiting. */
        long from() {
            return Math.max(first(), place.commit().orElse(0));
        }

        /** The same as {@link #from}, except in a share group, where records are done in any order. */
        long done() {
            return place.lag().isPresent() ? end() - place.lag().getAsLong() : from();
        }

        /** A group that has not passed the stable end may be one that cannot. */
        long readableEnd() {
            return from() <= stableEnd() ? stableEnd() : end();
        }
    }

    /** A group keeps up if it commits what was there this long after the watch began. */
    private static final long BASELINE_MS = 500;

    /** A commit that is no further behind the end than this much traffic has no backlog to speak of. */
    private static final long CLOSE_MS = 1000;

    private final List<Point> points = new ArrayList<>();
    /** From this commit, the next record that a consumer could be given is at that offset, or later. */
    private final Map<Long, OptionalLong> nextRecord = new HashMap<>();

    private boolean pendingAllAlong = true;

    void add(long millis, PartitionProgress place) {
        points.add(new Point(millis, place));
    }

    Point now() {
        return points.get(points.size() - 1);
    }

    PartitionProgress place() {
        return now().place();
    }

    int number() {
        return place().number();
    }

    Point at(long millis) {
        return points.stream()
                .filter(point -> point.millis() >= millis)
                .findFirst()
                .orElse(now());
    }

    /** The moments at which its commit was seen to change. */
    List<Long> moves() {
        return changes((before, after) -> !after.equals(before));
    }

    boolean wentBack() {
        return !changes((before, after) -> after < before).isEmpty();
    }

    private List<Long> changes(BiPredicate<Long, Long> counts) {
        return IntStream.range(1, points.size())
                .filter(i -> counts.test(commitAt(i - 1), commitAt(i)))
                .mapToObj(i -> points.get(i).millis())
                .toList();
    }

    private long commitAt(int look) {
        return points.get(look).place().commit().orElse(-1);
    }

    /** Whether its lag has to be looked into, since it could be nothing but markers. */
    boolean needsPeek() {
        return points.size() > 1
                && points.get(points.size() - 2).from() == now().from()
                && now().from() < now().stableEnd()
                && !nextRecord.containsKey(now().from());
    }

    /** {@code offset} is empty if the partition could not be read. */
    void peeked(OptionalLong offset) {
        nextRecord.put(now().from(), offset);
    }

    boolean couldNotPeek() {
        return nextRecord.getOrDefault(now().from(), OptionalLong.empty()).isEmpty();
    }

    /** The first offset that may still hold work: the commit, or past the markers that follow it. */
    long reached() {
        boolean nothingLeft = place().lag().equals(OptionalLong.of(0));
        return nothingLeft
                ? now().end()
                : nextRecord.getOrDefault(now().from(), OptionalLong.empty()).orElse(now().from());
    }

    boolean hasWaiting() {
        return reached() < now().readableEnd();
    }

    boolean keepsUp() {
        return reached() >= at(BASELINE_MS).readableEnd();
    }

    /** Whether its last commit left more behind than had only just arrived. */
    boolean trailsTheEnd() {
        var moves = moves();
        return !moves.isEmpty()
                && hasWaiting()
                && reached() < at(moves.get(moves.size() - 1) - CLOSE_MS).readableEnd();
    }

    long waitingSince() {
        long reached = reached();
        return points.stream()
                .filter(point -> point.readableEnd() > reached)
                .findFirst()
                .orElse(now())
                .millis();
    }

    /** Notes whether a transaction is about to change its commit. One that works has none pending at times. */
    void notePending(boolean pending) {
        pendingAllAlong &= pending;
    }

    boolean isPendingAllAlong() {
        return pendingAllAlong && moves().isEmpty();
    }

    /** Whether it has a lag, and no record is in it. */
    boolean lagsByMarkers() {
        return now().from() < reached()
                && reached() >= now().end()
                && place().lag().orElse(0) > 0;
    }

    /** Whether one transaction has been open all along, and the group has not read past it. */
    boolean hasOpenTransaction() {
        long start = now().stableEnd();
        return now().from() <= start
                && points.stream().allMatch(point -> point.stableEnd() == start && start < point.end());
    }
}
