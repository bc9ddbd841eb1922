package kafkalab.broker;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Where the lab's brokers differ from stock ones. */
public final class Tuning {
    private Tuning() {}

    /** Changes nothing: for tests and benchmarks that need a broker as Apache ships it. */
    public static void stock(Properties settings) {}

    /** For a broker that lives for seconds: small, quick to start, and quick to rebalance. */
    public static void quick(Properties settings) {
        add(settings, """
                broker.heartbeat.interval.ms=100
                controller.quorum.append.linger.ms=0
                controller.quorum.retry.backoff.ms=5
                replica.fetch.backoff.ms=100
                metric.reporters=

                offsets.topic.num.partitions=1
                transaction.abort.timed.out.transaction.cleanup.interval.ms=500
                transaction.state.log.num.partitions=1
                share.coordinator.state.topic.num.partitions=1
                log.cleaner.dedupe.buffer.size=2097152
                log.index.size.max.bytes=1048576
                num.network.threads=2
                num.io.threads=2
                background.threads=2
                group.coordinator.threads=1

                group.initial.rebalance.delay.ms=0
                group.min.session.timeout.ms=500
                group.consumer.min.session.timeout.ms=500
                group.consumer.min.heartbeat.interval.ms=50
                group.consumer.heartbeat.interval.ms=100
                group.consumer.assignment.interval.ms=0
                group.share.min.heartbeat.interval.ms=50
                group.share.heartbeat.interval.ms=100
                group.share.assignment.interval.ms=0
                """);
    }

    /** On top of {@link #quick}, where the broker restarts and nobody can remove a share group's dead members. */
    public static void forCrashTests(Properties settings) {
        add(settings, """
                broker.session.timeout.ms=2000
                group.share.min.session.timeout.ms=3000
                group.share.session.timeout.ms=3000
                group.share.min.record.lock.duration.ms=4000
                group.share.record.lock.duration.ms=4000
                """);
    }

    /** For {@code lab broker}, which also has to come back from a kill, and to move data in bulk. */
    static void lasting(Properties settings) {
        quick(settings);
        add(settings, """
                # A restarted broker is refused until its old session has run out.
                broker.session.timeout.ms=2000
                group.consumer.heartbeat.interval.ms=500
                group.share.heartbeat.interval.ms=500
                num.io.threads=4
                log.index.size.max.bytes=10485760
                socket.send.buffer.bytes=-1
                socket.receive.buffer.bytes=-1
                # Coursework is still there after a holiday. Stock brokers forget after a week.
                log.retention.ms=-1
                offsets.retention.minutes=5256000
                """);
    }

    /** Windows refuses to rename a mapped file, and the broker then halts (KAFKA-1194). */
    static void neverDeleteFiles(Properties settings) {
        add(settings, """
                delete.topic.enable=false
                log.cleaner.enable=false
                log.retention.ms=-1
                log.initial.task.delay.ms=31536000000
                log.retention.check.interval.ms=31536000000
                metadata.max.retention.bytes=-1
                metadata.max.retention.ms=-1
                """);
    }

    private static void add(Properties settings, String lines) {
        try {
            settings.load(new StringReader(lines));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
