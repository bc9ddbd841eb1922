package kafkalab.tools.consume;

import java.time.Duration;
import java.util.Optional;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.TimeoutException;

/** Stands in for auto commit, and commits only what has been written out. */
final class Commits {
    private static final Duration FIRST_TRY = Duration.ofSeconds(2);
    private static final Duration SECOND_TRY = Duration.ofSeconds(15);

    private final KafkaConsumer<?, ?> consumer;
    private final RequestedPartitions catalog;
    private final Positions positions;
    private final long interval;
    private final boolean enabled;
    private long last = Await.now();

    Commits(ClientSettings settings, KafkaConsumer<?, ?> consumer, RequestedPartitions catalog, Positions positions) {
        this.consumer = consumer;
        this.catalog = catalog;
        this.positions = positions;
        var wanted = settings.get("enable.auto.commit").orElse("true");
        enabled = (Boolean) ConfigDef.parseType("enable.auto.commit", wanted, ConfigDef.Type.BOOLEAN)
                && settings.get("group.id").isPresent();
        interval = Long.parseLong(
                settings.get("auto.commit.interval.ms").orElse("5000").strip());
    }

    void sendIfDue() {
        if (enabled && Await.now() - last >= interval) {
            last = Await.now();
            consumer.commitAsync(positions.toCommit(), (offsets, failure) -> {}); // A later one makes up for it.
        }
    }

    /** Returns the failure, if there is one. */
    Optional<KafkaException> sendAndWait() {
        var failure = send(FIRST_TRY);
        if (failure.filter(TimeoutException.class::isInstance).isEmpty() || Shutdown.signalled()) {
            return failure;
        }
        catalog.refresh(); // The broker is slow, or the client keeps trying to commit for a deleted topic.
        return send(SECOND_TRY);
    }

    private Optional<KafkaException> send(Duration patience) {
        var offsets = positions.toCommit();
        offsets.keySet().retainAll(catalog.partitions());
        try {
            if (enabled && !offsets.isEmpty()) {
                consumer.commitSync(offsets, patience);
            }
            return Optional.empty();
        } catch (KafkaException e) {
            return Optional.of(e);
        }
    }
}
