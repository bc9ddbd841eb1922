package kafkalab.workshop.dashboard;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import kafkalab.client.cli.Figures;
import kafkalab.crash.Event;
import kafkalab.crash.Tally;

/** What each of the playground's members has in hand, and so what its death costs. */
final class Ledger {
    /** {@code inHand} are polled and not yet handled. {@code uncommitted} are handled and not yet committed. */
    record Holding(long inHand, long uncommitted, Map<Integer, Long> positions) {}

    /** The latest poll of a partition: the member handles {@code next} next, and has polled up to {@code position}. */
    private record Batch(String member, long next, long position) {}

    private final Tally tally;
    private final Map<Integer, Batch> batches = new HashMap<>();
    /**
     * In each partition, the offset that no member will go back behind. It is not the group's commit,
     * which also covers what a live member is still working on.
     */
    private final Map<Integer, Long> settled = new HashMap<>();

    Ledger(Tally tally) {
        this.tally = tally;
    }

    synchronized void accept(String member, Event event) {
        tally.accept(event);
        int partition = event.partition();
        if (event.kind() == Event.Kind.POLLED) {
            batches.put(partition, new Batch(member, event.offset() - event.records(), event.offset()));
        } else {
            settled.merge(partition, event.offset(), Math::max);
            batches.computeIfPresent(
                    partition,
                    (same, batch) -> batch.member().equals(member)
                            ? new Batch(member, event.offset() + 1, batch.position())
                            : batch);
        }
    }

    synchronized Holding holding(String member, Map<Integer, Long> commits) {
        long inHand = 0;
        long uncommitted = 0;
        var positions = new TreeMap<Integer, Long>();
        for (var entry : batches.entrySet()) {
            var batch = entry.getValue();
            if (batch.member().equals(member)) {
                inHand += batch.position() - batch.next();
                uncommitted += Math.max(0, batch.next() - commits.getOrDefault(entry.getKey(), 0L));
                positions.put(entry.getKey(), batch.position());
            }
        }
        return new Holding(inHand, uncommitted, positions);
    }

    synchronized void forget(String member) {
        batches.values().removeIf(batch -> batch.member().equals(member));
    }

    /** Says what the member's death costs, given the commits that it left behind. */
    synchronized String died(String member, Map<Integer, Long> commits) {
        var held = holding(member, commits);
        long lost = 0;
        for (var entry : batches.entrySet()) {
            int partition = entry.getKey();
            var batch = entry.getValue();
            if (batch.member().equals(member)) {
                long passed = Math.min(batch.position(), commits.getOrDefault(partition, 0L));
                settled.merge(partition, passed, Math::max);
                lost += LongStream.range(batch.next(), passed)
                        .filter(offset -> !tally.isHandled(partition, offset))
                        .count();
            }
        }
        forget(member);
        return cost(lost, held);
    }

    private static String cost(long lost, Holding held) {
        var repeats =
                Figures.count(held.uncommitted(), "record") + " will be repeated: handled, but not yet committed.";
        if (lost > 0) {
            return Figures.count(lost, "record") + " lost: committed, but not yet handled."
                    + (held.uncommitted() > 0 ? " " + repeats : " The next owner starts at the commit.");
        } else if (held.uncommitted() > 0) {
            return repeats + " The next owner starts at the commit.";
        }
        return held.inHand() > 0
                ? "No cost: all that it had handled was committed, and the " + held.inHand() + " in hand not yet."
                : "No cost: it had nothing in hand, and all its work was committed. Slow a member down first.";
    }

    synchronized long lost() {
        return tally.lostBelow(settled).count();
    }
}
