package kafkalab.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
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
    // The files in a build's folder. It also has the class path of each lesson with libraries of its own.
    static final String LESSONS = "lessons.txt";
    static final String USES = "uses.txt";
    static final String RUNNING = "running.lock";

    private final Path home;
    private final Cache cache;
    private final Modules modules;
    private final ModuleCompiler compiler;
    private final List<Path> libraries;
    private final List<Path> classPath;

    private Build(Path home, Cache cache, Javac javac) throws IOException, InterruptedException {
        this.home = home;
        this.cache = cache;
        modules = new Modules(home);
        compiler = new ModuleCompiler(modules, cache, javac);
        var common = Libraries.common(modules, cache);
        libraries = common.jars(modules.workshop, "runtime");
        classPath = new ArrayList<>(libraries);
        for (var module : modules.common()) {
            classPath.add(compiler.classes(module, common));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        var home = Path.of(args[0]).normalize();
        var options = Path.of(args[1]).normalize();
        try (var cache = Cache.lock(home);
                var javac = new Javac()) {
            UserOptions.requireEnoughHeap();
            new Build(home, cache, javac).write(options);
            Sweep.run(cache, options);
        } catch (IOException e) {
            System.err.println("lab: " + (e instanceof FileSystemException ? e : e.getMessage()));
            System.exit(1);
        }
    }

    /** Adds a lesson's own libraries to the build that is running. */
    static void addLesson(Path home, Path build, String id) throws IOException, InterruptedException {
        try (var cache = Cache.lock(home);
                var javac = new Javac()) {
            var adding = new Build(home, cache, javac);
            var lesson =
                    adding.modules.lessons().stream().filter(pom -> pom.id().equals(id));
            var own = adding.ownClassPath(lesson.findFirst().orElseThrow());
            Files.write(build.resolve(USES), cache.used, StandardOpenOption.APPEND);
            Files.move(
                    Files.write(build.resolve("unfinished"), own), build.resolve(id), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private void write(Path optionsFile) throws IOException, InterruptedException {
        var workshop = compiler.classes(modules.workshop, Libraries.common(modules, cache));
        if (Files.notExists(workshop.resolve(modules.workshop.mainClass().replace('.', '/') + ".class"))) {
            throw new IOException(ModuleCompiler.mistakesIn(List.of(workshop)));
        }
        var files = new TreeMap<String, List<String>>();
        var lessons = new ArrayList<String>();
        for (var lesson : modules.lessons()) {
            var own = Libraries.of(lesson, modules, cache);
            boolean hasOwn = !modules.own(lesson).isEmpty();
            var classes = modules.common().contains(lesson)
                    ? compiler.classes(lesson, own).toString()
                    : "";
            lessons.add(LessonModule.line(lesson, classes, hasOwn));
            if (hasOwn && own.areFetched()) {
                files.put(lesson.id(), ownClassPath(lesson));
            }
        }
        files.put(LESSONS, lessons);
        files.put(RUNNING, List.of());
        var options = options();
        files.put(USES, List.copyOf(cache.used));
        var build = cache.get(Cache.name("build", optionsFile + " " + options + files), folder -> {
            for (var file : files.entrySet()) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
        });
        // Child processes read the copy in the build's folder, which lasts as long as their parent runs.
        options.addAll(List.of("-Dlab.build=" + build, "-Dlab.options=" + build.resolve("jvm.args")));
        Jvm.writeOptions(build.resolve("jvm.args"), options);
        Jvm.writeOptions(optionsFile, options);
    }

    /** The lesson's classes, and then whatever it needs beyond the common class path. */
    private List<String> ownClassPath(Pom lesson) throws IOException, InterruptedException {
        var own = Libraries.of(lesson, modules, cache);
        var entries = new ArrayList<Path>();
        for (var module : modules.withUpstream(lesson, any -> true)) {
            entries.add(compiler.classes(module, own));
        }
        entries.addAll(own.jars(lesson, "runtime"));
        var classes = compiler.classes(lesson, own);
        entries.removeIf(entry -> classPath.contains(entry) || entry.equals(classes));
        entries.add(0, classes);
        return entries.stream().map(Path::toString).toList();
    }

    private List<String> options() throws IOException, InterruptedException {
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
                "-Dlab.home=" + home));
        var archive = ClassArchive.reserve(cache, libraries);
        if (!UserOptions.mayNameAnOptionsFile()) {
            options.add("-XX:VMOptionsFile=" + archive.options());
        }
        if (ModuleCompiler.mistakesIn(classPath).isEmpty()) { // Otherwise its rehearsal could stop halfway.
            options.add("-Dlab.archive=" + archive.folder());
        }
        // The user's jars come last: the archive needs that, and so none replaces the lab's Kafka.
        var entries = new ArrayList<>(List.of(Javac.join(classPath)));
        entries.addAll(UserClassPath.entries());
        options.addAll(List.of("-cp", String.join(File.pathSeparator, entries)));
        return options;
    }
}
