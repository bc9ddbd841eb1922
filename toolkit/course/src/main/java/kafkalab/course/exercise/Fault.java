package kafkalab.course.exercise;

/** Ends a check, with what was seen and what most likely caused it. */
final class Fault extends RuntimeException {
    final String seen;
    final String slip;

    /** {@code slip} is empty if there is no good guess. */
    Fault(String seen, String slip) {
        super(seen + (slip.isEmpty() ? "" : "\nLikely slip: " + slip + "."));
        this.seen = seen;
        this.slip = slip;
    }
}
