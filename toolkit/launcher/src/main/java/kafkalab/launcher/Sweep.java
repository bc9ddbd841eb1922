package kafkalab.launcher;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Deletes from {@code .lab} whatever no build in use needs. */
final class Sweep {
    /** A script touches its options before it starts Java, and Java then locks the build. This covers the gap. */
    private static final Duration STARTING = Duration.ofMinutes(1);

    /** The names that the lab gives, or has given. Anything else is someone's, as when .lab is a link. */
    private static final String OURS =
            ".+-\\p{XDigit}{8}(-\\p{XDigit}+){4}|(\\d+-\\d+|windows)\\.args|(launcher|bootstrap)-[\\d.-]+";

    private Sweep() {}

    /** {@code options} are those of the newest build. */
    static void run(Cache cache, Path options) throws IOException {
        var kept = new HashSet<>(Set.of("lock", "lib"));
        var starting = new StringBuilder();
        for (var file : Cache.list(cache.folder, "*.args")) {
            var text = Jvm.readOptions(file);
            boolean madeHere = text.contains(Jvm.quoted("-Dlab.home=" + cache.folder.getParent()));
            if (name(file).equals(name(options)) || (madeHere && isYounger(file, STARTING))) {
                kept.add(name(file));
                starting.append(text);
            }
        }
        for (var build : Cache.list(cache.folder, "build-*")) {
            if (starting.indexOf(name(build)) >= 0 || isRunning(build)) {
                kept.add(name(build));
                kept.addAll(Files.readAllLines(build.resolve(Build.USES)));
            }
        }
        var launcher =
                Sweep.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        for (var entry : Cache.list(cache.folder, "{launcher,bootstrap}-*")) {
            // Another terminal makes these without the lock.
            if (launcher.contains(name(entry)) || name(entry).matches("bootstrap-\\d+") || isYounger(entry, STARTING)) {
                kept.add(name(entry));
            }
        }
        deleteAllBut(kept, cache.folder, OURS);

        var jars = new HashSet<String>();
        for (var libraries : Cache.list(cache.folder, "libraries-*")) {
            for (var list : Cache.list(libraries, "*.txt")) {
                jars.addAll(Files.readAllLines(list));
            }
        }
        deleteAllBut(jars, cache.folder.resolve("lib"), ".*\\.jar");
    }

    private static void deleteAllBut(Set<String> kept, Path folder, String names) throws IOException {
        // Options first, so that none is left that names what is gone.
        for (var glob : List.of("*.args", "*")) {
            for (var entry : Cache.list(folder, glob)) {
                if (name(entry).matches(names) && !kept.contains(name(entry))) {
                    discard(entry);
                }
            }
        }
    }

    /** Renamed first: half of a folder must never pass for the whole. */
    private static void discard(Path entry) {
        try {
            Cache.delete(Files.move(entry, entry.resolveSibling(Cache.name("old", name(entry) + Instant.now()))));
        } catch (IOException stillOpen) {
            // Windows refuses while any program has it open. The next build tries again.
        }
    }

    private static boolean isRunning(Path build) throws IOException {
        try (var file = FileChannel.open(build.resolve(Build.RUNNING), StandardOpenOption.WRITE)) {
            return file.tryLock() == null;
        }
    }

    private static boolean isYounger(Path file, Duration age) {
        return Instant.ofEpochMilli(file.toFile().lastModified()).plus(age).isAfter(Instant.now());
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
