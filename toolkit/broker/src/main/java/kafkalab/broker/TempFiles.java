package kafkalab.broker;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.launcher.Jvm;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * This process's temporary files, all under one folder that is deleted at exit. A lock shows that
 * the folder's owner is alive, so the next run can clear away what a killed one left.
 */
public final class TempFiles {
    private static final String PREFIX = "kafka-lab-";
    private static final String LOCK = "lab-scratch.lock";

    private static @Nullable Path root;
    private static volatile boolean beingDeleted;

    private TempFiles() {}

    /** A new, empty folder that only this user can read. */
    public static synchronized Path folder(String purpose) {
        try {
            if (root == null) {
                root = createRoot();
            }
            return Files.createTempDirectory(root, purpose + "-");
        } catch (IOException e) {
            throw new LabException(
                    "Cannot make a temporary folder: " + e, "Free some space in " + FileUtils.getTempDirectory() + ".");
        }
    }

    public static synchronized void deleteIfInside(Path folder) {
        if (root != null && folder.startsWith(root)) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    static boolean isBeingDeleted() {
        return beingDeleted;
    }

    static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    private static Path createRoot() throws IOException {
        var temp = FileUtils.getTempDirectory().toPath().toAbsolutePath().normalize();
        try (var others = Files.newDirectoryStream(temp, PREFIX + "*")) {
            others.forEach(TempFiles::deleteIfAbandoned);
        }
        var folder = Files.createTempDirectory(temp, PREFIX);
        var lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        lock.write(ByteBuffer.allocate(1)); // An empty lock file is one whose owner is still about to lock it.
        Shutdown.atExit(() -> {
            beingDeleted = true;
            // A broker that is still running may add a file while its folder is being emptied.
            for (int attempt = 0; attempt < 3 && lock.isOpen() && Files.exists(folder); attempt++) {
                delete(folder);
            }
            if (Files.exists(folder)) {
                deleteAfterExit(folder);
            }
        });
        return folder;
    }

    /** Windows keeps a file for as long as a process has it open or mapped, so another process must do it. */
    private static void deleteAfterExit(Path folder) {
        var pid = String.valueOf(ProcessHandle.current().pid());
        var sweeper = new ProcessBuilder(Jvm.tool("java"), Sweeper.class.getName(), pid, folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        sweeper.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        try {
            sweeper.start();
        } catch (IOException e) {
            // The next run clears it away.
        }
    }

    static final class Sweeper {
        private Sweeper() {}

        public static void main(String[] args) {
            ProcessHandle.of(Long.parseLong(args[0]))
                    .ifPresent(owner -> owner.onExit().join());
            delete(Path.of(args[1]));
        }
    }

    private static void deleteIfAbandoned(Path folder) {
        boolean abandoned;
        try (var lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
            abandoned = lock.size() > 0 && tryLock(lock);
        } catch (IOException notOurs) {
            abandoned = false;
        }
        if (abandoned && !Files.isSymbolicLink(folder)) {
            delete(folder);
        }
    }

    /** The lock goes last, so that a folder which cannot be emptied now is still recognised later. */
    private static void delete(Path folder) {
        var contents = folder.toFile().listFiles((parent, name) -> !name.equals(LOCK));
        if (contents != null
                && Stream.of(contents)
                                .filter(file -> !FileUtils.deleteQuietly(file))
                                .count()
                        == 0) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
