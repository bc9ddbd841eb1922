package kafkalab.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.StreamSupport;

/**
 * {@code .lab}: build results, each in a folder named for its inputs. An edit leads to a new folder, so
 * a rebuild cannot disturb a command that is running.
 */
final class Cache implements AutoCloseable {
    final Path folder;
    /** The names of the entries that were asked for. {@link Sweep} keeps those of a build that is in use. */
    final Set<String> used = new TreeSet<>();

    private final FileChannel lock;

    interface Maker {
        void fill(Path emptyFolder) throws IOException, InterruptedException;
    }

    private Cache(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    static Cache lock(Path home) throws IOException {
        var folder = Files.createDirectories(home.resolve(".lab"));
        var lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            System.err.println("lab: waiting for the build in another terminal");
            lock.lock();
        }
        return new Cache(folder, lock);
    }

    static String name(String kind, String inputs) {
        return kind + "-" + UUID.nameUUIDFromBytes(inputs.getBytes(UTF_8));
    }

    boolean has(String name) {
        return Files.isDirectory(folder.resolve(name));
    }

    /** The folder of this name, made now if it is not there. */
    Path get(String name, Maker maker) throws IOException, InterruptedException {
        used.add(name);
        if (!has(name)) {
            var unfinished = folder.resolve("unfinished");
            delete(unfinished);
            maker.fill(Files.createDirectory(unfinished));
            Files.move(unfinished, folder.resolve(name));
        }
        return folder.resolve(name);
    }

    /** Each jar is kept once, however many modules and builds use it. */
    Path jar(String name) {
        return folder.resolve("lib").resolve(name);
    }

    static void copyOnce(Path from, Path to) throws IOException {
        if (Files.notExists(to)) {
            var unfinished =
                    Files.createDirectories(requireNonNull(to.getParent())).resolve("unfinished");
            Files.move(Files.write(unfinished, Files.readAllBytes(from)), to);
        }
    }

    static List<Path> list(Path folder, String glob) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (var entries = Files.newDirectoryStream(folder, glob)) {
            return StreamSupport.stream(entries.spliterator(), false).sorted().toList();
        }
    }

    static void delete(Path entry) throws IOException {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            for (var child : list(entry, "*")) {
                delete(child);
            }
        }
        Files.deleteIfExists(entry);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
