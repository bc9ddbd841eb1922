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
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The JDK's compiler, run in this process. */
public final class Javac implements AutoCloseable {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    /** Keeps the jars open and indexed from one module to the next. */
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);

    Javac() {}

    /** Compiles into {@code classes}. Returns the compiler's own report, with file and line, if it fails. */
    public static Optional<String> compile(List<Path> sources, List<Path> classPath, Path classes) throws IOException {
        try (var compiler = new Javac()) {
            return compiler.run(sources, classPath, classes);
        }
    }

    Optional<String> run(List<Path> sources, List<Path> classPath, Path classes) {
        var report = new StringWriter();
        var units = files.getJavaFileObjectsFromPaths(sources);
        return compiler.getTask(report, files, null, options(classPath, classes), null, units)
                        .call()
                ? Optional.empty()
                : Optional.of(report.toString().strip());
    }

    @Override
    public void close() throws IOException {
        files.close();
    }

    static List<String> options(List<Path> classPath, Path classes) {
        var options = new ArrayList<>(List.of("-d", classes.toString(), "-cp", join(classPath)));
        // Plain string building spares every run the start-up cost of linking each concatenation.
        options.addAll(
                List.of("-g", "-proc:none", "-nowarn", "-source", "17", "-target", "17", "-XDstringConcat=inline"));
        return options;
    }

    static String join(List<Path> classPath) {
        return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
