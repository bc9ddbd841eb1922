package kafkalab.launcher;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** The options that every JVM takes from the user's environment. The lab's own tuning gives way to them. */
public final class UserOptions {
    public static final List<String> VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** A file of options may hold anything. */
    private static final String FILE = "(^|[\\s\"'])@|-XX:(Flags|VMOptionsFile)=";

    private static final String COLLECTOR = "-XX:[+-](Use\\w+GC\\b|AggressiveHeap)";
    private static final String HEAP = "-Xm[xsn]|-XX:\\+?\\w*(Heap|NewSize|RAM)(Size|Percentage|Fraction)?(=|\\s|$)";

    /** What -Xmx128m leaves under any collector: some keep a part of the heap to themselves. */
    private static final long LEAST_HEAP = 110 << 20;

    private UserOptions() {}

    /** The collector that starts fastest, unless the user has chosen one: Java refuses two. */
    public static List<String> collector() {
        return mention(COLLECTOR) ? List.of() : List.of("-XX:+UseSerialGC");
    }

    /** These sizes, unless the user has set any: Java refuses sizes that contradict each other. */
    public static List<String> heap(String... sizes) {
        return mention(HEAP) ? List.of() : List.of(sizes);
    }

    /** Java takes only one -XX:VMOptionsFile. */
    static boolean mayNameAnOptionsFile() {
        return mention(FILE);
    }

    static void requireEnoughHeap() throws IOException {
        if (mention(HEAP) && Runtime.getRuntime().maxMemory() < LEAST_HEAP) {
            var variables = VARIABLES.stream().filter(System.getenv()::containsKey);
            throw new IOException("Java's heap is limited to less than the 128 MB that the lab needs.\n"
                    + "Raise -Xmx in " + variables.collect(joining(" or ")) + ", or take it out.");
        }
    }

    private static boolean mention(String option) {
        return VARIABLES.stream()
                .map(name -> System.getenv().getOrDefault(name, ""))
                .anyMatch(Pattern.compile(option + "|" + FILE).asPredicate());
    }
}
