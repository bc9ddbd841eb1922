package kafkalab.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;

/** Apache Kafka's own server in this process: one or more brokers, numbered from 1. */
public final class Cluster implements AutoCloseable {
    private final DataDirectory data;
    private final List<Integer> ports;
    private final Map<Integer, Properties> settings;
    private final Map<Integer, KafkaRaftServer> running = new ConcurrentHashMap<>();

    static {
        Exit.setHaltProcedure((code, message) -> {
            if (!TempFiles.isBeingDeleted()) {
                Terminal.notice(
                        "The broker stopped on a fault, such as a full disk. Run again with --verbose to see it.");
                Runtime.getRuntime().halt(1);
            }
        });
    }

    private Cluster(DataDirectory data, List<Integer> ports, Consumer<Properties> tuning) {
        this.data = data;
        this.ports = ports;
        settings = NodeSettings.of(data, ports);
        settings.values().forEach(tuning);
    }

    /** A cluster on free ports, whose files go when it is closed or the process ends. */
    public static Cluster throwaway(int brokers, Consumer<Properties> tuning) {
        return throwaway(brokers, Optional.empty(), tuning);
    }

    /** The same, with its first broker on a port that the user may have chosen. */
    public static Cluster throwaway(int brokers, Optional<Integer> firstPort, Consumer<Properties> tuning) {
        firstPort.ifPresent(port -> {
            Ports.requireFree(Ports.LOOPBACK, port);
            Ports.reserve(port);
        });
        var ports = Stream.concat(firstPort.stream(), Stream.generate(Ports::free))
                .limit(brokers)
                .toList();
        var data = DataDirectory.open(TempFiles.folder("broker"), brokers, false);
        return new Cluster(data, ports, tuning).start();
    }

    /**
     * A cluster that keeps its data in {@code folder}, with its brokers on ports from {@code firstPort} up.
     * If it is shared with a room, the ports after those are opened on that host.
     */
    public static Cluster lasting(Path folder, int brokers, int firstPort, boolean reset, Optional<String> sharedOn) {
        var ports = IntStream.range(firstPort, firstPort + brokers).boxed().toList();
        ports.forEach(port -> Ports.requireFree(Ports.LOOPBACK, port));
        sharedOn.ifPresent(host -> {
            ClassroomListener.requireOwnAddress(host);
            ports.forEach(port -> Ports.requireFree(host, port + brokers));
        });
        IntStream.range(firstPort, Math.min(firstPort + 2 * brokers, 65_536)).forEach(Ports::reserve);
        var data = DataDirectory.open(folder, brokers, reset);
        var sharing = sharedOn.map(host -> new ClassroomListener(host, firstPort + brokers, data));
        var cluster = new Cluster(data, ports, node -> {
                    Tuning.lasting(node);
                    sharing.ifPresent(room -> room.addTo(node));
                })
                .start();
        sharing.ifPresent(room -> room.admit(cluster.clientSettings()));
        return cluster;
    }

    public ClientSettings clientSettings() {
        return ClientSettings.to(ports.stream().map(Ports::address).collect(joining(",")));
    }

    public String address(int broker) {
        return Ports.address(ports.get(broker - 1));
    }

    private Cluster start() {
        try {
            inParallel(settings.keySet(), this::startNode);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        return this;
    }

    /** Starts a node, or starts it again, and returns once it serves. */
    public void startNode(int id) {
        var config = KafkaConfig.fromProps(requireNonNull(settings.get(id)), false);
        format(id);
        var server = new KafkaRaftServer(config, Time.SYSTEM);
        running.put(id, server);
        server.startup();
    }

    public void stopNode(int id) {
        var server = running.remove(id);
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
        }
    }

    private void format(int id) {
        var folder = data.node(id).toString();
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setClusterId(data.clusterId())
                    .setNodeId(id)
                    .setDirectories(List.of(folder))
                    .setMetadataLogDirectory(folder)
                    .setControllerListenerName("CONTROLLER")
                    .setIgnoreFormatted(true)
                    .run();
        } catch (Exception e) {
            throw new LabException(
                    "Cannot prepare " + folder + ": " + e, "Free some space, or start afresh with --reset.");
        }
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        // Brokers need the controller in order to leave.
        inParallel(IntStream.rangeClosed(1, ports.size()).boxed().toList(), this::stopNode);
        stopNode(NodeSettings.CONTROLLER);
        data.close();
        TempFiles.deleteIfInside(data.folder());
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static void inParallel(Collection<Integer> nodes, IntConsumer action) {
        var all = nodes.stream()
                .map(id -> CompletableFuture.runAsync(() -> action.accept(id), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new);
        Await.result(CompletableFuture.allOf(all));
    }
}
