package kafkalab.tools.produce;

/** A line that cannot become a record. */
final class BadLine extends RuntimeException {
    final String cure;

    /** {@code fault} goes on from "Line 2 ". */
    BadLine(String fault, String cure) {
        super(fault);
        this.cure = cure;
    }
}
