package kafkalab.launcher;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The user's own jars and folders of classes, from CLASSPATH, where Apache's scripts look too. */
public final class UserClassPath {
    private UserClassPath() {}

    /** As they are written. The java command expands {@code libs/*} itself, at every start. */
    static List<String> entries() {
        return Stream.of(System.getenv().getOrDefault("CLASSPATH", "").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** With each {@code libs/*} expanded, which the compiler's API does not do. */
    public static List<Path> files() {
        return entries().stream()
                .flatMap(entry -> entry.endsWith("*") ? jarsIn(entry) : Stream.of(new File(entry)))
                .map(File::toPath)
                .toList();
    }

    private static Stream<File> jarsIn(String wildcard) {
        var folder = new File(wildcard.replaceFirst("\\*$", "."));
        return Stream.of(requireNonNullElse(folder.listFiles(), new File[0]))
                .filter(file -> file.getName().matches(".*\\.(jar|JAR)"));
    }
}
