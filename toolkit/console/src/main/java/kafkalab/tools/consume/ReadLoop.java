package kafkalab.tools.consume;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Stdout;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.BrokerWatch;
import kafkalab.client.cluster.MembershipNotices;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Polls and prints. A record counts as read only once it has been written out. */
final class ReadLoop implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final ConsumeCommand options;
    private final ClientSettings settings;
    private final Format format;
    private final Output out = new Output(new FileOutputStream(FileDescriptor.out));
    private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private final long limit;
    private long count;
    private @Nullable LabException unreadable;
    private volatile boolean stopping;

    ReadLoop(ConsumeCommand options, ClientSettings settings, Format format) {
        this.options = options;
        this.settings = settings;
        this.format = format;
        // Commits and Start do these two jobs, so that no record is passed over in silence.
        var manual = settings.with("enable.auto.commit", false).with("auto.offset.reset", "none");
        // These deserializers copy nothing: a key or a value is a view of the bytes that were fetched.
        consumer = new KafkaConsumer<>(manual.properties(), new ByteBufferDeserializer(), new ByteBufferDeserializer());
        limit = options.maxMessages < 0 ? Long.MAX_VALUE : options.maxMessages;
    }

    void run() {
        try (var subscription = new Subscription(options, settings, consumer);
                var brokers = new BrokerWatch(settings);
                var group = new MembershipNotices(settings, settings.get("group.id"), true)) {
            if (subscription.start(() -> stopping)) {
                read(subscription, subscription.positions, subscription.ending);
            }
        }
        Terminal.notice("Processed a total of " + count + " messages");
    }

    private void read(Subscription subscription, Positions positions, EndDetector ending) {
        long lastActivity = Await.now();
        while (!stopping && count < limit && !(subscription.isReady() && ending.isReached())) {
            var records = poll(positions);
            for (var partition : records.partitions()) {
                print(partition, records.records(partition), ending.endOf(partition), positions);
            }
            positions.passedAll(records);
            subscription.maintain(records.isEmpty());

            if (!records.isEmpty() || !subscription.isReady()) { // Time spent joining is not silence.
                lastActivity = Await.now();
            } else if (ClosedPipe.isBroken()) {
                throw new Stdout.Closed();
            } else if (ending.endsAfterSilence(Await.now() - lastActivity)) {
                return;
            }
        }
    }

    private ConsumerRecords<ByteBuffer, ByteBuffer> poll(Positions positions) {
        try {
            return consumer.poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            positions.recover(e);
            return ConsumerRecords.empty();
        }
    }

    private void print(
            TopicPartition partition,
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
            long end,
            Positions positions) {
        for (var record : records) {
            if (count == limit || record.offset() >= end || !format(record)) {
                out.flush();
                positions.stopAt(partition, record);
                if (unreadable != null) {
                    throw unreadable;
                }
                return;
            }
            count++;
            out.flushIfFull();
        }
        out.flush();
        if (!records.isEmpty()) { // An interceptor may have taken them all.
            positions.passed(partition, records.get(records.size() - 1));
        }
    }

    /** Returns false if the run must end at this record. */
    private boolean format(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
        int before = out.size();
        try {
            format.write(record, out);
        } catch (RuntimeException e) {
            out.truncate(before);
            var cause = "Cannot read offset " + record.offset() + " of partition " + record.partition() + " of topic "
                    + record.topic() + ": " + e.getMessage();
            if (!options.skipOnError) {
                unreadable = new LabException(
                        cause, "Use another deserializer, or pass over such records with --skip-message-on-error.");
                return false;
            }
            Terminal.notice(cause);
        }
        return true;
    }

    void shutdown() {
        stopping = true;
    }

    @Override
    public void close() {
        // Without a group there is nobody to say goodbye to, and no need to wait for the fetch in flight.
        consumer.close(CloseOptions.timeout(
                settings.get("group.id").isPresent() ? RequestedPartitions.PATIENCE : Duration.ZERO));
    }
}
