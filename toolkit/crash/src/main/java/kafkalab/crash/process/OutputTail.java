package kafkalab.crash.process;

import static java.util.stream.Collectors.joining;

import kafkalab.client.cli.Terminal;
import org.apache.commons.lang3.StringUtils;

/** The last of what a process printed, however much that was. */
public final class OutputTail {
    private static final int KEPT = 8000;

    private final StringBuilder text = new StringBuilder();
    private long total;

    public synchronized void add(String piece) {
        total += piece.length();
        text.append(piece);
        if (text.length() > 2 * KEPT) {
            text.delete(0, text.length() - KEPT);
        }
    }

    /** How many characters it has printed in all. */
    public synchronized long total() {
        return total;
    }

    /** Indented, and fit for a terminal. */
    public String lastLines(int count) {
        var lines = toString().lines().filter(line -> !line.isBlank()).toList();
        return lines.stream()
                .skip(Math.max(0, lines.size() - count))
                .map(line -> "  " + Terminal.escaped(StringUtils.abbreviate(line, 200)))
                .collect(joining("\n"));
    }

    @Override
    public synchronized String toString() {
        return text.toString();
    }
}
