package kafkalab.course.crash;

/** One line that a child process writes to its parent. */
public record Event(Kind kind, int partition, long offset) {
    public enum Kind {
        /** The handler has finished with this offset. */
        HANDLED,
        /** A poll has moved the consumer's position to this offset. */
        POLLED
    }

    /** Starts the one other kind of line: why the example ended. */
    static final String FAILED = "FAILED ";

    static Event parse(String line) {
        var words = line.split(" ");
        return new Event(Kind.valueOf(words[0]), Integer.parseInt(words[1]), Long.parseLong(words[2]));
    }

    String line() {
        return kind + " " + partition + " " + offset;
    }
}
