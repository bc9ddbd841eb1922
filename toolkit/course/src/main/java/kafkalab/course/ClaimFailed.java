package kafkalab.course;

import org.jspecify.annotations.Nullable;

/** Ends a step whose claim did not hold. */
final class ClaimFailed extends RuntimeException {
    final String claim;
    final String expected;
    final String observed;

    ClaimFailed(String claim, @Nullable Object expected, @Nullable Object observed) {
        super(claim + " Expected " + expected + ", observed " + observed);
        this.claim = claim;
        this.expected = String.valueOf(expected);
        this.observed = String.valueOf(observed);
    }
}
