package kafkalab.course.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import kafkalab.client.cli.Figures;
import kafkalab.client.time.Await;
import org.apache.commons.lang3.StringUtils;

/** Who did something, and when: a row for each partition, and a letter for each member. Any thread may mark it. */
public final class Timeline {
    private record Mark(char member, long millis) {}

    private final Map<Integer, List<Mark>> rows = new TreeMap<>();

    public synchronized void mark(int partition, String member) {
        rows.computeIfAbsent(partition, unused -> new ArrayList<>()).add(new Mark(member.charAt(0), Await.now()));
    }

    /** Whether this many partitions have a mark after that moment. */
    public synchronized boolean hasMarksSince(long moment, int partitions) {
        return rows.values().stream()
                        .filter(row -> row.get(row.size() - 1).millis() > moment)
                        .count()
                >= partitions;
    }

    /** The longest time between two marks of a partition, of those that end after {@code from}. */
    public synchronized long longestPause(int partition, long from) {
        var row = rows.getOrDefault(partition, List.of());
        return IntStream.range(1, row.size())
                .filter(i -> row.get(i).millis() > from)
                .mapToLong(i -> row.get(i).millis() - row.get(i - 1).millis())
                .max()
                .orElse(0);
    }

    /** A dot is a moment in which nothing happened. */
    public synchronized List<String> draw(long from, long to, int columns) {
        var lines = new ArrayList<String>();
        rows.forEach((partition, marks) -> {
            var cells = ".".repeat(columns).toCharArray();
            marks.stream()
                    .filter(mark -> mark.millis() >= from && mark.millis() < to)
                    .forEach(mark -> cells[(int) ((mark.millis() - from) * columns / (to - from))] = mark.member());
            lines.add("partition " + partition + "  " + new String(cells));
        });
        return lines;
    }

    /** The scale that goes under {@link #draw}'s lines. */
    public static String axis(long from, long to, int columns) {
        return " ".repeat("partition 0  ".length()) + "0"
                + StringUtils.leftPad(Figures.seconds(to - from), columns - 1);
    }
}
