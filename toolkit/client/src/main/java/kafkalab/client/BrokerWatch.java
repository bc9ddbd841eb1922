package kafkalab.client;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Says when the brokers go away and when they are back. Kafka's clients just keep retrying. */
public final class BrokerWatch implements AutoCloseable {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Connection connection;
    private boolean away;

    public BrokerWatch(Connection connection) {
        this.connection = connection;
        var unused = timer.scheduleWithFixedDelay(this::look, 2, 2, TimeUnit.SECONDS);
    }

    public static boolean isReachable(Connection connection) {
        return Address.firstOpen(Address.parse(connection.address())).isPresent();
    }

    private void look() {
        boolean awayNow = !isReachable(connection);
        if (awayNow != away) {
            away = awayNow;
            Terminal.notice("The broker at " + connection + (away ? " went away. Waiting for it." : " is back."));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
