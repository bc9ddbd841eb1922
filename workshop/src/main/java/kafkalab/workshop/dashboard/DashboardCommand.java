package kafkalab.workshop.dashboard;

import java.util.concurrent.CompletableFuture;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.client.settings.PasteCommand;
import kafkalab.client.time.Await;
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
            var settings = playground == null ? options.clientSettings() : playground.clientSettings();
            StartupCheck.run(settings);
            try (var watcher = new Watcher(settings)) {
                server.serve(watcher, playground);
                System.out.println("Open " + server.address() + "\nThe dashboard is ready, and watches " + settings
                        + ". Ctrl-C stops it.");
                if (playground != null) {
                    System.out.println("Your own consumers can join:\n  "
                            + PasteCommand.of(settings, "run", "GroupMember", "--group", "mine"));
                }
                Await.result(stopped);
            }
        }
    }
}
