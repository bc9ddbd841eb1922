package kafkalab.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A class-data archive of the libraries, which halves the JVM's start-up. It holds none of the lab's
 * own classes, so it outlives every edit.
 */
final class ClassArchive {
    private ClassArchive() {}

    /** The options that use the archive; none if this JVM could not make one. */
    static List<String> options(Cache cache, List<Path> libraries, List<Path> classPath, List<String> labOptions)
            throws IOException, InterruptedException {
        var identity = Jvm.tool("java") + Runtime.version() + libraries;
        var folder = cache.get("archive", identity, List.of(), empty -> make(empty, libraries, classPath, labOptions));
        var archive = folder.resolve("classes.jsa");
        return Files.exists(archive) ? List.of("-XX:SharedArchiveFile=" + archive) : List.of();
    }

    private static void make(Path folder, List<Path> libraries, List<Path> classPath, List<String> labOptions)
            throws IOException, InterruptedException {
        System.err.println("lab: preparing a quick start (once)");
        var rehearsal = new ArrayList<>(labOptions);
        rehearsal.addAll(List.of("-cp", Javac.join(classPath)));
        rehearsal.addAll(List.of("-XX:DumpLoadedClassList=classes.txt", "kafkalab.workshop.ArchiveTraining"));
        java(folder, "rehearsal", rehearsal);
        java(
                folder,
                "dump",
                List.of(
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=classes.txt",
                        "-XX:SharedArchiveFile=classes.jsa",
                        "-cp",
                        Javac.join(libraries)));
    }

    private static void java(Path folder, String name, List<String> options) throws IOException, InterruptedException {
        Jvm.writeOptions(folder.resolve(name + ".args"), options);
        var command = new ProcessBuilder(Jvm.tool("java"), "-XX:TieredStopAtLevel=1", "@" + name + ".args")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        // The archive serves later runs too, so today's options must not shape it.
        UserOptions.VARIABLES.forEach(command.environment()::remove);
        var process = command.start();
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroy();
        }
    }
}
