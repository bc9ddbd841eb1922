package kafkalab.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import org.apache.commons.lang3.StringUtils;

/**
 * One line that a child process writes to its parent.
 *
 * @param key that of a handled record, as text
 * @param records how many a poll returned from this partition
 */
public record Event(Kind kind, int partition, long offset, String key, int records) {
    public Event(Kind kind, int partition, long offset, String key) {
        this(kind, partition, offset, key, 0);
    }

    public enum Kind {
        /** The handler has finished with this offset. */
        HANDLED,
        /** A poll has moved the consumer's position to this offset. */
        POLLED,
        /** Something that an exercise's check watches for. The key says what. */
        SIGNAL
    }

    /** The first line: the JVM is up, and the example is about to be made. */
    public static final String STARTED = "STARTED";

    /** Starts the line that says why the example ended. */
    public static final String FAILED = "FAILED ";

    static Event parse(String line) {
        var words = line.split(" ", -1);
        return new Event(
                Kind.valueOf(words[0]),
                Integer.parseInt(words[1]),
                Long.parseLong(words[2]),
                URLDecoder.decode(words[3], UTF_8),
                Integer.parseInt(words[4]));
    }

    public String line() {
        return kind + " " + partition + " " + offset + " " + URLEncoder.encode(StringUtils.left(key, 40), UTF_8) + " "
                + records;
    }
}
