package kafkalab.launcher;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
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
        var quoted = options.stream().map(Jvm::quoted).toList();
        var charset = charset();
        var text = String.join("\n", quoted) + "\n";
        if (!charset.newEncoder().canEncode(text)) {
            throw new IOException("a folder's name has letters that Java cannot pass on in " + charset + ".\n"
                    + "Keep the lab, and what CLASSPATH names, in folders with ASCII names.");
        }
        var bytes = text.getBytes(charset);
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
            var unfinished = Files.write(Path.of(file + ".new"), bytes);
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    static String readOptions(Path file) throws IOException {
        return new String(Files.readAllBytes(file), charset());
    }

    static String quoted(String option) {
        return '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** The one in which Java reads files of options. */
    public static Charset charset() {
        return Charset.forName(System.getProperty("native.encoding"));
    }
}
