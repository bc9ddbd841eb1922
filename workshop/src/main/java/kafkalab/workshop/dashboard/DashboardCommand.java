package kafkalab.workshop.dashboard;

import java.util.concurrent.CompletableFuture;
import kafkalab.client.Await;
import kafkalab.client.ConnectionOptions;
import kafkalab.client.LabException;
import kafkalab.client.PasteCommand;
import kafkalab.client.Shutdown;
import kafkalab.client.StartupCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a cluster's groups live in a browser, until Ctrl-C.")
public final class DashboardCommand implements Runnable {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The page's port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8090;

    @Option(names = "--playground", description = "Start a private broker, with buttons to add, stop and kill members.")
    private boolean withPlayground;

    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    @Override
    public void run() {
        LabException.require(port >= 0 && port <= 65535, "There is no port " + port + ".", "lab dashboard");
        LabException.require(
                !withPlayground || options.settings().isEmpty(),
                "--playground has a broker of its own, and takes no settings for another.",
                "lab dashboard");
        var stopped = new CompletableFuture<Boolean>();
        Shutdown.onSignalEndNormally(() -> stopped.complete(true));

        try (var server = new WebServer(port);
                var playground = withPlayground ? new Playground() : null) {
            var connection = playground == null ? options.connection() : playground.connection();
            StartupCheck.run(connection);
            try (var watcher = new Watcher(connection)) {
                server.serve(watcher, playground);
                System.out.println("Open " + server.address() + "\nThe dashboard is ready, and watches " + connection
                        + ". Ctrl-C stops it.");
                if (playground != null) {
                    System.out.println("Your own consumers can join:\n  "
                            + PasteCommand.of(connection, "run", "GroupMember", "--group", "mine"));
                }
                Await.result(stopped);
            }
        }
    }
}
