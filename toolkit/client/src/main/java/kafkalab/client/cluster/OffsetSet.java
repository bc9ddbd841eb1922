package kafkalab.client.cluster;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.TreeMap;
import kafkalab.client.cli.Ranges;

/** A set of offsets, kept as ranges: its memory grows with the gaps, not with the offsets. */
public final class OffsetSet {
    /** From the first offset of each range to the one after its last. Ranges never touch. */
    private final TreeMap<Long, Long> ranges = new TreeMap<>();

    /** Returns whether the offset is new. */
    public boolean add(long offset) {
        if (contains(offset)) {
            return false;
        }
        var before = ranges.floorEntry(offset);
        long start = before != null && before.getValue() == offset ? before.getKey() : offset;
        ranges.put(start, requireNonNullElse(ranges.remove(offset + 1), offset + 1));
        return true;
    }

    public boolean contains(long offset) {
        var before = ranges.floorEntry(offset);
        return before != null && offset < before.getValue();
    }

    /** The offsets below {@code limit} that are in this set and not in the other. */
    public OffsetSet without(OffsetSet other, long limit) {
        var rest = new OffsetSet();
        ranges.headMap(limit).forEach((start, fullEnd) -> {
            long end = Math.min(fullEnd, limit);
            long from = start;
            for (var hole : other.ranges
                    .subMap(requireNonNullElse(other.ranges.floorKey(start), start), end)
                    .entrySet()) {
                if (hole.getKey() > from) {
                    rest.ranges.put(from, hole.getKey());
                }
                from = Math.max(from, hole.getValue());
            }
            if (from < end) {
                rest.ranges.put(from, end);
            }
        });
        return rest;
    }

    public long size() {
        return ranges.entrySet().stream()
                .mapToLong(range -> range.getValue() - range.getKey())
                .sum();
    }

    @Override
    public String toString() {
        return ranges.entrySet().stream()
                .map(range -> Ranges.of(range.getKey(), range.getValue() - 1))
                .collect(joining(", "));
    }
}
