package kafkalab.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The place for a class-data archive of the libraries, which halves the JVM's start-up. It holds none of the lab's
 * own classes, so it outlives every edit. Its files begin empty, and the workshop fills them in the background.
 */
public record ClassArchive(Path folder) {
    static ClassArchive reserve(Cache cache, List<Path> libraries) throws IOException, InterruptedException {
        // The JVM ignores an archive if a jar's path or time has changed.
        var times = libraries.stream().map(jar -> jar.toFile().lastModified()).toList();
        var identity = Jvm.tool("java") + Runtime.version() + libraries + times;
        return new ClassArchive(cache.get(Cache.name("archive", identity), empty -> {
            var archive = new ClassArchive(empty);
            Files.createFile(archive.classes());
            Files.createFile(archive.options());
            Files.writeString(archive.classPath(), Javac.join(libraries));
        }));
    }

    public Path classes() {
        return folder.resolve("classes.jsa");
    }

    /** Every JVM of the lab reads this. It names the archive only once that is whole. */
    public Path options() {
        return folder.resolve("options.txt");
    }

    public Path classPath() {
        return folder.resolve("class-path.txt");
    }
}
