package kafkalab.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The build that this process runs on. An IDE or a jar has none: there, every lesson is on the class path. */
public final class RunningBuild {
    private static final String FOLDER = System.getProperty("lab.build", "");

    /** Never closed: the lock lasts as long as the process, however that ends. */
    private static final List<FileChannel> held = new ArrayList<>();

    private RunningBuild() {}

    /** Keeps later builds from deleting this one. */
    public static void hold() {
        try {
            if (!FOLDER.isEmpty() && held.isEmpty()) {
                held.add(FileChannel.open(file(Build.RUNNING)));
                held.get(0).lock(0, Long.MAX_VALUE, true);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In the order of the root pom. */
    public static List<LessonModule> lessons() {
        try {
            var lines = FOLDER.isEmpty()
                    ? new Modules(home()).lessons().stream().map(lesson -> LessonModule.line(lesson, "", false))
                    : Files.readAllLines(file(Build.LESSONS)).stream();
            return lines.map(LessonModule::new).toList();
        } catch (IOException e) {
            throw new LinkageError("Cannot list the lessons: " + e.getMessage(), e);
        }
    }

    static Path file(String name) {
        return Path.of(FOLDER, name);
    }

    /** Whoever compiled this class has put it somewhere below the lab's folder. */
    static Path home() throws IOException {
        if (System.getProperty("lab.home") != null) {
            return Path.of(System.getProperty("lab.home"));
        }
        var classes = RunningBuild.class.getProtectionDomain().getCodeSource().getLocation();
        for (var folder = Path.of(URI.create(classes.toString())); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve("lab.cmd"))) {
                return folder;
            }
        }
        throw new IOException("Cannot find the lab's folder. Name it with -Dlab.home=FOLDER.");
    }
}
