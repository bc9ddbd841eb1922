package kafkalab.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Gets the lab ready to run, and writes the JVM's options to a file for the {@code lab} script.
 *
 * <p>Maven only fetches the libraries. The sources are compiled here, a module at a time, which is
 * why an edit costs a second or two and no test or linter stands in its way.
 */
public final class Build {
    private final Path home;
    private final Cache cache;

    private Build(Path home, Cache cache) {
        this.home = home;
        this.cache = cache;
    }

    public static void main(String[] args) throws InterruptedException {
        var home = Path.of(args[0]).normalize();
        try (var cache = Cache.lock(home.resolve(".lab"))) {
            UserOptions.requireEnoughHeap();
            new Build(home, cache).writeOptions(Path.of(args[1]));
            cache.prune();
        } catch (IOException e) {
            System.err.println("lab: " + (e instanceof FileSystemException ? e : e.getMessage()));
            System.exit(1);
        }
    }

    private void writeOptions(Path file) throws IOException, InterruptedException {
        var libraries = Libraries.fetch(home, cache);
        var classPath = new ArrayList<>(libraries);
        classPath.add(compile("toolkit", toolkit(), classPath));
        classPath.add(compile("producer-companion", List.of(home.resolve("producer-companion")), classPath));
        var belowLessons = List.copyOf(classPath);
        for (var lesson : Cache.list(home, "consumer-*")) {
            classPath.add(compile(lesson.getFileName().toString(), List.of(lesson), belowLessons));
        }
        classPath.add(compile("workshop", List.of(home.resolve("workshop")), classPath));

        var options = new ArrayList<>(UserOptions.collector());
        options.addAll(UserOptions.heap("-Xms160m", "-Xmn128m"));
        options.addAll(List.of(
                "-XX:+UseTransparentHugePages",
                // Start-up code is not worth optimising. What runs for each record passes these counts at once.
                "-XX:Tier4InvocationThreshold=30000",
                "-XX:Tier4MinInvocationThreshold=4000",
                "-XX:Tier4CompileThreshold=90000",
                "-Xlog:disable", // The JVM's own warnings would go to stdout, among the records.
                "-XX:-UsePerfData",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "--sun-misc-unsafe-memory-access=allow",
                "--enable-native-access=ALL-UNNAMED",
                "-Dslf4j.internal.verbosity=ERROR", // A jar on CLASSPATH may bring a second logger.
                "-Dlab.home=" + home));
        options.addAll(ClassArchive.options(cache, libraries, classPath, options));
        // The user's jars come last: the archive needs that, and so none replaces the lab's Kafka.
        var entries = new ArrayList<>(List.of(Javac.join(classPath)));
        entries.addAll(UserClassPath.entries());
        options.addAll(List.of("-cp", String.join(File.pathSeparator, entries)));
        options.add("-Dlab.options=" + file);
        Jvm.writeOptions(file, options);
    }

    private List<Path> toolkit() throws IOException {
        var modules = new ArrayList<>(Cache.list(home.resolve("toolkit"), "*"));
        modules.remove(home.resolve("toolkit/testing"));
        return modules;
    }

    private Path compile(String name, List<Path> modules, List<Path> classPath)
            throws IOException, InterruptedException {
        var sources = new ArrayList<Path>();
        var resources = new TreeMap<Path, Path>();
        for (var module : modules) {
            sources.addAll(filesIn(module.resolve("src/main/java"), ".java"));
            var folder = module.resolve("src/main/resources");
            filesIn(folder, "").forEach(file -> resources.put(file, folder.relativize(file)));
        }
        var inputs = new ArrayList<>(sources);
        inputs.addAll(resources.keySet());
        return cache.get(name, classPath + " " + resources.values(), inputs, classes -> {
            System.err.println("lab: compiling " + name);
            var errors = Javac.compile(sources, classPath, classes);
            if (errors.isPresent()) {
                throw new IOException(name + " does not compile.\n" + errors.get());
            }
            for (var resource : resources.entrySet()) {
                var copy = classes.resolve(resource.getValue());
                Files.createDirectories(copy.resolve("..").normalize());
                Files.copy(resource.getKey(), copy);
            }
        });
    }

    /** Leaves out hidden files, which is where editors keep their locks and swap files. */
    private static List<Path> filesIn(Path folder, String ending) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (var files = Files.walk(folder)) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }
}
