package kafkalab.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.tools.ToolProvider;

/** The JDK's compiler, run in this process. */
public final class Javac {
    private Javac() {}

    /** Compiles into {@code classes}. Returns the compiler's own report, with file and line, if it fails. */
    public static Optional<String> compile(List<Path> sources, List<Path> classPath, Path classes) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var options = new ArrayList<>(List.of("-d", classes.toString(), "-cp", join(classPath)));
        // Plain string building spares every run the start-up cost of linking each concatenation.
        options.addAll(
                List.of("-g", "-proc:none", "-nowarn", "-source", "17", "-target", "17", "-XDstringConcat=inline"));
        var report = new StringWriter();
        try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
            var task = compiler.getTask(report, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
            return task.call()
                    ? Optional.empty()
                    : Optional.of(report.toString().strip());
        }
    }

    static String join(List<Path> classPath) {
        return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
