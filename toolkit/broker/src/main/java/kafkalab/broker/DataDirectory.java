package kafkalab.broker;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Properties;
import kafkalab.client.cli.LabException;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.common.Uuid;

/**
 * A cluster's folder: a marker file, locked while the cluster runs, and a {@code node-N} folder for
 * each node. A folder without the marker is someone else's, and is never written to.
 */
final class DataDirectory implements AutoCloseable {
    /** The folder with a shared cluster's certificate and password. */
    static final String SHARING = "class";

    private static final String MARKER = "lab-broker.properties";
    private static final String FORMAT = "1";

    private final Path folder;
    private final FileChannel marker;
    private final Properties facts = new Properties();

    private DataDirectory(Path folder, FileChannel marker) {
        this.folder = folder;
        this.marker = marker;
    }

    static DataDirectory open(Path path, int brokers, boolean reset) {
        var folder = path.toAbsolutePath().normalize();
        try {
            requireOursOrEmpty(folder);
            var marker = FileChannel.open(
                    folder.resolve(MARKER),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
            var data = new DataDirectory(folder, marker);
            try {
                data.claim(brokers, reset);
            } catch (IOException | RuntimeException e) {
                marker.close();
                throw e;
            }
            return data;
        } catch (IOException e) {
            throw new LabException(
                    "Cannot write to the data directory " + folder + " (" + e + ").",
                    "Make it writable, or choose another with --data.");
        }
    }

    private static void requireOursOrEmpty(Path folder) throws IOException {
        if (folder.toString().contains(",")) {
            throw new LabException("Kafka cannot use " + folder + ": it has a comma.", "Choose another with --data.");
        }
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        if (!Files.exists(folder.resolve(MARKER)) && !PathUtils.isEmptyDirectory(folder)) {
            throw new LabException(
                    "The data directory " + folder + " holds files that are not a lab broker's. Nothing was changed.",
                    "Choose a new or empty directory with --data.");
        }
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
    }

    private void claim(int brokers, boolean reset) throws IOException {
        if (!TempFiles.tryLock(marker)) {
            throw new LabException(
                    "The data directory " + folder + " is in use by another broker.",
                    "Stop that broker, or choose another directory with --data.");
        }
        facts.load(Channels.newInputStream(marker));
        if (!facts.getProperty("format", FORMAT).equals(FORMAT)) {
            throw new LabException(
                    folder + " was written by a newer version of the lab.", "Update the lab, or use --data.");
        }
        if (reset && !facts.isEmpty()) {
            for (int id = 0; id <= brokerCount(); id++) {
                if (Files.exists(node(id))) {
                    PathUtils.delete(node(id));
                }
            }
            for (var issued :
                    requireNonNullElse(folder.resolve(SHARING).toFile().listFiles(), new File[0])) {
                if (issued.getName().matches("class\\.properties|.*\\.(p12|secret)")) {
                    Files.delete(issued.toPath());
                }
            }
            facts.clear();
        }
        if (facts.isEmpty()) {
            facts.put("format", FORMAT);
            facts.put("cluster.id", Uuid.randomUuid().toString());
            facts.put("brokers", String.valueOf(brokers));
            facts.store(Channels.newOutputStream(marker.truncate(0)), "Kafka Consumer Lab broker data");
        } else if (brokerCount() != brokers) {
            throw new LabException(
                    folder + " holds the data of a cluster started with --brokers " + brokerCount() + ".",
                    "Start it that way, choose another directory with --data, or delete its data with --reset.");
        }
    }

    private int brokerCount() {
        return Integer.parseInt(facts.getProperty("brokers", "0"));
    }

    String clusterId() {
        return facts.getProperty("cluster.id", "");
    }

    Path folder() {
        return folder;
    }

    Path node(int id) {
        return folder.resolve("node-" + id);
    }

    @Override
    public void close() {
        try {
            marker.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
