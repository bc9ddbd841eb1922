package kafkalab.workshop;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import kafkalab.broker.ClassroomListener;
import kafkalab.broker.Cluster;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.time.Await;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Run a broker that keeps its data, until Ctrl-C.")
final class BrokerCommand implements Runnable {
    private static final int MOST_BROKERS = 9;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The first broker's port; others take the next. Default: 9092.")
    private int port = 9092;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the data is kept. Default: broker-data in the lab's folder.")
    private Path data = Path.of(System.getProperty("lab.home", "."), "broker-data");

    @Option(names = "--brokers", paramLabel = "N", description = "How many brokers, up to 9. Default: 1.")
    private int brokers = 1;

    @Option(names = "--reset", description = "Delete this broker's topics and groups first.")
    private boolean reset;

    @Option(
            names = "--share",
            paramLabel = "HOST",
            description = "Also let a room connect, over TLS with a password, at this address of yours.")
    private Optional<String> share = Optional.empty();

    @Override
    public void run() {
        if (brokers < 1 || brokers > MOST_BROKERS) {
            throw LabException.usage(
                    "--brokers must be from 1 to " + MOST_BROKERS + ".", "Three are enough to see a failover.");
        }
        if (port < 1 || port > 65536 - (share.isPresent() ? 2 : 1) * brokers) {
            throw LabException.usage(
                    "There is no port " + port + " for each broker.", "Choose one from 1024 to 65000.");
        }
        var stopped = new CompletableFuture<Boolean>();
        Shutdown.onSignalEndNormally(() -> stopped.complete(true));
        try (var cluster = Cluster.lasting(data, brokers, port, reset, share)) {
            share.ifPresent(host -> System.out.println("The room connects to " + host + " on port " + (port + brokers)
                    + ". Hand out this file, which holds the password:\n  "
                    + ClassroomListener.handOutIn(data.toAbsolutePath().normalize())));
            System.out.println("Kafka is ready on " + cluster.clientSettings() + ". Ctrl-C stops it.");
            System.out.println("Its data is in " + data.toAbsolutePath().normalize());
            Await.result(stopped);
        }
    }
}
