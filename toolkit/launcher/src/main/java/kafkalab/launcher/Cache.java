package kafkalab.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.StreamSupport;

/**
 * Build results, each in a folder named for its inputs. A folder never changes once it is there, so
 * a rebuild cannot disturb a command that is running.
 */
final class Cache implements AutoCloseable {
    private static final Duration KEPT = Duration.ofDays(30);

    private final Path folder;
    private final FileChannel lock;

    interface Maker {
        void fill(Path emptyFolder) throws IOException, InterruptedException;
    }

    private Cache(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    static Cache lock(Path folder) throws IOException {
        var file = Files.createDirectories(folder).resolve("lock");
        var lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            System.err.println("lab: waiting for the build in another terminal");
            lock.lock();
        }
        return new Cache(folder, lock);
    }

    /** The folder for these inputs, made now if it is not there. */
    Path get(String name, String context, List<Path> inputs, Maker maker) throws IOException, InterruptedException {
        var content = new ByteArrayOutputStream();
        content.write(context.getBytes(UTF_8));
        for (var input : inputs) {
            content.write(Files.readAllBytes(input));
        }
        var result = folder.resolve(name + "-" + UUID.nameUUIDFromBytes(content.toByteArray()));
        if (!Files.isDirectory(result)) {
            var unfinished = folder.resolve("unfinished");
            delete(unfinished);
            maker.fill(Files.createDirectory(unfinished));
            Files.move(unfinished, result);
        }
        Files.setLastModifiedTime(result, FileTime.from(Instant.now()));
        return result;
    }

    /** Deletes what no build has used for a month. Options go a day earlier than the folders they name. */
    void prune() throws IOException {
        for (var entry : list(folder, "*-*")) {
            var kept = Files.isDirectory(entry) ? KEPT.plusDays(1) : KEPT;
            boolean old =
                    Files.getLastModifiedTime(entry).toInstant().plus(kept).isBefore(Instant.now());
            if (old && !entry.getFileName().toString().startsWith("launcher-")) {
                delete(entry);
            }
        }
    }

    static List<Path> list(Path folder, String glob) throws IOException {
        try (var entries = Files.newDirectoryStream(folder, glob)) {
            return StreamSupport.stream(entries.spliterator(), false).sorted().toList();
        }
    }

    private static void delete(Path entry) throws IOException {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            for (var child : list(entry, "*")) {
                delete(child);
            }
        }
        entry.toFile().setWritable(true); // The JVM makes its archive read-only, which Windows will not delete.
        Files.deleteIfExists(entry);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
