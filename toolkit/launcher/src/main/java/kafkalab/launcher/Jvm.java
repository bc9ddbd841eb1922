package kafkalab.launcher;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** How to start another JVM like this one. */
public final class Jvm {
    private Jvm() {}

    /** A program of the running JDK, such as {@code java} or {@code keytool}. */
    public static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Writes a file for {@code java @file}, which has no limit on its length, unlike a Windows command line. */
    public static void writeOptions(Path file, List<String> options) throws IOException {
        var quoted = options.stream()
                .map(option -> '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .toList();
        var charset = Charset.forName(System.getProperty("native.encoding"));
        if (!Files.exists(file) || !Files.readAllLines(file, charset).equals(quoted)) {
            var unfinished = Files.write(Path.of(file + ".new"), quoted, charset);
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
