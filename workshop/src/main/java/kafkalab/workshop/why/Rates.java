package kafkalab.workshop.why;

import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import kafkalab.client.cli.Figures;

/**
 * How many offsets a second arrive in some partitions, and how many are committed there.
 *
 * @param moves in how many looks a commit had moved
 * @param exact whether it was measured from one commit to a later one. Commits come in steps, so any
 *     other span can be off by a whole step.
 */
record Rates(double arriving, double committed, int moves, long lastMove, boolean exact) {
    private static final long SHORTEST_SPAN_MS = 2000;

    static Rates of(List<PartitionHistory> trails) {
        var moves = new TreeSet<Long>();
        trails.forEach(trail -> moves.addAll(trail.moves()));
        long lastMove = moves.isEmpty() ? 0 : moves.last();
        boolean exact = !moves.isEmpty() && lastMove - moves.first() >= SHORTEST_SPAN_MS;
        long from = exact ? moves.first() : 0;
        long to = exact ? lastMove : trails.get(0).now().millis();
        return new Rates(
                perSecond(trails, from, to, PartitionHistory.Point::end),
                perSecond(trails, from, to, PartitionHistory.Point::done),
                moves.size(),
                lastMove,
                exact);
    }

    private static double perSecond(
            List<PartitionHistory> trails, long from, long to, ToLongFunction<PartitionHistory.Point> offset) {
        long grown = trails.stream()
                .mapToLong(trail -> offset.applyAsLong(trail.at(to)) - offset.applyAsLong(trail.at(from)))
                .sum();
        return grown * 1000.0 / Math.max(1, to - from);
    }

    Rates plus(Rates other) {
        return new Rates(
                arriving + other.arriving,
                committed + other.committed,
                Math.min(moves, other.moves),
                Math.max(lastMove, other.lastMove),
                exact && other.exact);
    }

    @Override
    public String toString() {
        return (arriving == 0
                        ? "Nothing new arrives there"
                        : "About " + figure(arriving) + " records a second arrive there")
                + (committed == 0 ? "." : ", and about " + figure(committed) + " a second are committed.");
    }

    private static String figure(double rate) {
        return rate >= 9.95 ? Figures.count(rate) : String.format(Locale.ROOT, "%.1f", rate);
    }
}
