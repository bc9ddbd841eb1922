package kafkalab.client.cluster;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;

/** Says when the brokers go away and when they are back. Kafka's clients just keep retrying. */
public final class BrokerWatch implements AutoCloseable {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ClientSettings settings;
    private boolean away;

    public BrokerWatch(ClientSettings settings) {
        this.settings = settings;
        var unused = timer.scheduleWithFixedDelay(this::look, 2, 2, TimeUnit.SECONDS);
    }

    public static boolean isReachable(ClientSettings settings) {
        return BrokerAddress.firstOpen(BrokerAddress.parse(settings.address())).isPresent();
    }

    private void look() {
        boolean awayNow = !isReachable(settings);
        if (awayNow != away) {
            away = awayNow;
            Terminal.notice("The broker at " + settings + (away ? " went away. Waiting for it." : " is back."));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
