package kafkalab.workshop;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.time.Await;
import kafkalab.launcher.ClassArchive;
import kafkalab.launcher.Jvm;
import kafkalab.launcher.RunningBuild;
import kafkalab.launcher.UserOptions;
import org.apache.commons.io.FileUtils;

/**
 * Makes the class-data archive in a process of its own, once a command has ended. It works in a temporary folder
 * and creates nothing in the lab's, which may be deleted meanwhile. If it is killed, the next command starts another.
 */
public final class ArchiveMaker {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private ArchiveMaker() {}

    static void startAtExitIfNeeded() {
        var folder = System.getProperty("lab.archive");
        if (folder != null && isWanted(new ClassArchive(Path.of(folder)))) {
            Shutdown.atExit(() -> start(new ClassArchive(Path.of(folder))));
        }
    }

    private static boolean isWanted(ClassArchive archive) {
        return archive.options().toFile().length() == 0 && Files.isWritable(archive.options());
    }

    private static void start(ClassArchive archive) {
        try {
            try (var file = FileChannel.open(archive.classes(), WRITE)) {
                if (file.tryLock() == null || !isWanted(archive)) {
                    return;
                }
            }
            java(List.of("@" + System.getProperty("lab.options"), ArchiveMaker.class.getName()))
                    .directory(FileUtils.getTempDirectory())
                    .start();
        } catch (IOException e) {
            // The lab works without the archive, and the next command tries again.
        }
    }

    public static void main(String[] args) throws IOException {
        RunningBuild.hold();
        var archive = new ClassArchive(Path.of(System.getProperty("lab.archive")));
        try (var file = FileChannel.open(archive.classes(), WRITE)) {
            if (file.tryLock() == null || !isWanted(archive)) {
                return;
            }
            var work = TempFiles.folder("archive");
            var rehearsal = List.of(
                    "@" + System.getProperty("lab.options"),
                    "-Djava.io.tmpdir=" + work,
                    "-XX:DumpLoadedClassList=classes.txt",
                    ArchiveTraining.class.getName());
            Jvm.writeOptions(work.resolve("jars.args"), List.of("-cp", Files.readString(archive.classPath())));
            var dump = List.of(
                    "@jars.args",
                    "-Xshare:dump",
                    "-XX:SharedClassListFile=classes.txt",
                    "-XX:SharedArchiveFile=classes.jsa");
            if (!ends(rehearsal, work, archive) || !ends(dump, work, archive)) {
                return;
            }
            var option = "-Xshare:auto"; // Changes nothing, and so tells later commands that this JVM makes none.
            if (Files.exists(work.resolve("classes.jsa"))) {
                Files.copy(work.resolve("classes.jsa"), Channels.newOutputStream(file.truncate(0)));
                file.force(false);
                option = "\"-XX:SharedArchiveFile=" + archive.classes() + "\"";
            }
            Files.writeString(archive.options(), option, Jvm.charset(), WRITE);
        }
    }

    /** Whether it came to its own end, and not by a signal, the deadline or the loss of the lab's folder. */
    private static boolean ends(List<String> options, Path work, ClassArchive archive) throws IOException {
        var process = java(options).directory(work.toFile()).start();
        Runnable kill = () -> process.destroyForcibly().onExit().join();
        Shutdown.atExit(kill);
        Await.until(PATIENCE, () -> !process.isAlive() || !isWanted(archive));
        return !process.isAlive() && process.exitValue() < 128 && isWanted(archive);
    }

    private static ProcessBuilder java(List<String> options) {
        var words = new ArrayList<>(List.of(Jvm.tool("java"), "-XX:TieredStopAtLevel=1"));
        words.addAll(options);
        var java = new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        // The archive serves later runs too, so today's options must not shape it.
        UserOptions.VARIABLES.forEach(java.environment()::remove);
        return java;
    }
}
