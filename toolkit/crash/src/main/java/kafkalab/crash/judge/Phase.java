package kafkalab.crash.judge;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** One fault, from the first record that was sent for it until the program had got over it. */
final class Phase {
    final String title;
    final int first;
    final Set<String> notes = new LinkedHashSet<>();
    /** The group's, just after the fault. */
    Map<Integer, Long> commits = Map.of();

    boolean stuck;
    /** What became of a bad record. */
    String fate = "";

    int end;
    long repeated;
    long outOfOrder;
    int exits;
    OptionalLong recovery = OptionalLong.empty();
    int[] lost = {};

    Phase(String title, int first) {
        this.title = title;
        this.first = first;
    }
}
