package kafkalab.client.cli;

import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Sets up what every Kafka client needs, on another core, while the command line is being read. */
final class WarmUp {
    private WarmUp() {}

    /** Wait for it before using Kafka: two threads that initialise the same classes can deadlock. */
    static CompletableFuture<?> start() {
        Executor background = task -> {
            var thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
        };
        var protocol =
                CompletableFuture.supplyAsync(() -> ApiKeys.values().length + Errors.values().length, background);
        var unused = protocol.thenRunAsync(ManagementFactory::getPlatformMBeanServer, background);
        return protocol;
    }
}
