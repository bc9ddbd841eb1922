package kafkalab.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A lesson as its pom describes it, which is known before its classes are. */
public final class LessonModule {
    private final Path folder;
    private final String id;
    private final String mainClass;
    private final String description;
    private final List<Path> classes;
    private final boolean hasOwnLibraries;
    private final LessonLoader loader;

    /** A line of {@link Build#LESSONS}. */
    LessonModule(String line) {
        var fields = line.split("\t", -1);
        folder = Path.of(fields[0]);
        id = fields[1];
        mainClass = fields[2];
        description = fields[3];
        classes = fields[4].isEmpty() ? List.of() : List.of(Path.of(fields[4]));
        hasOwnLibraries = Boolean.parseBoolean(fields[5]);
        loader = new LessonLoader(this, classes);
    }

    /** {@code classes} is empty for a lesson that is not on the common class path. */
    static String line(Pom pom, String classes, boolean hasOwnLibraries) {
        return String.join(
                "\t",
                pom.folder().toString(),
                pom.id(),
                pom.mainClass(),
                pom.description(),
                classes,
                "" + hasOwnLibraries);
    }

    public Path folder() {
        return folder;
    }

    /** manual-commit for consumer-manual-commit. */
    public String name() {
        return id.replace("consumer-", "").replace("-companion", "");
    }

    public String mainClassName() {
        return mainClass;
    }

    public String description() {
        return description;
    }

    /** Whether its classes can be loaded without fetching anything. */
    public boolean isCompiled() {
        return !hasOwnLibraries || !classes.isEmpty() || Files.exists(RunningBuild.file(id));
    }

    public Class<?> mainClass() throws ClassNotFoundException {
        if (hasOwnLibraries && classes.isEmpty()) {
            loader.add(ownClassPath());
        }
        return Class.forName(mainClass, true, hasOwnLibraries ? loader : ClassLoader.getSystemClassLoader());
    }

    /** Fetches what it needs, and throws what its stubs would: the compiler's report. */
    public void requireWhole() {
        var report = ModuleCompiler.mistakesIn(hasOwnLibraries ? ownClassPath() : classes);
        if (!report.isEmpty()) {
            throw new LinkageError(report);
        }
    }

    /** Fetches and compiles it, if this is the first time. */
    List<Path> ownClassPath() {
        var file = RunningBuild.file(id);
        try {
            if (Files.notExists(file)) {
                Build.addLesson(RunningBuild.home(), RunningBuild.file("."), id);
            }
            return Files.readAllLines(file).stream().map(Path::of).toList();
        } catch (IOException | InterruptedException e) {
            throw new LinkageError("Cannot prepare " + id + ": " + e.getMessage(), e);
        }
    }
}
