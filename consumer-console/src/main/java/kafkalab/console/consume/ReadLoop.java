package kafkalab.console.consume;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.client.BrokerWatch;
import kafkalab.client.Connection;
import kafkalab.client.LabException;
import kafkalab.client.Stdout;
import kafkalab.client.Terminal;
import kafkalab.course.view.Timeline;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Polls, prints and commits. Between two polls, the consumer's position is exactly what has been written out. */
final class ReadLoop {
    private static final Duration POLL = Duration.ofMillis(100);

    private final ConsumeCommand options;
    private final Connection settings;
    private final Format format;
    private final Output out = new Output(new FileOutputStream(FileDescriptor.out));
    private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private final Subscription subscription;
    private final long limit;
    private long count;
    private @Nullable LabException unreadable;
    private volatile boolean stopping;

    ReadLoop(ConsumeCommand options, Connection settings, Format format) {
        this.options = options;
        this.settings = settings;
        this.format = format;
        // These deserializers copy nothing: a key or a value is a view of the bytes that were fetched.
        consumer = new KafkaConsumer<>(
                settings.with("enable.auto.commit", false).properties(),
                new ByteBufferDeserializer(),
                new ByteBufferDeserializer());
        subscription = new Subscription(options, settings, consumer);
        limit = options.maxMessages < 0 ? Long.MAX_VALUE : options.maxMessages;
    }

    void run() {
        try (subscription;
                var watch = new BrokerWatch(settings)) {
            if (subscription.start(() -> stopping)) {
                read(new Ending(consumer, settings, subscription.atStart(), options.exitAtEnd));
            }
        }
        Terminal.notice("Processed a total of " + count + " messages");
    }

    private void read(Ending ending) {
        long lastActivity = Timeline.now();
        while (!stopping && count < limit && !(subscription.isReady() && ending.isReached())) {
            var records = poll();
            print(records, ending);
            subscription.maintain();

            if (!records.isEmpty() || !subscription.isReady()) { // Time spent joining is not silence.
                lastActivity = Timeline.now();
            } else if (Pipe.isBroken()) {
                throw new Stdout.Closed();
            } else if (options.timeoutMs >= 0
                    && Timeline.now() - lastActivity >= options.timeoutMs
                    && ending.isReallySilent()) {
                return;
            }
        }
    }

    private ConsumerRecords<ByteBuffer, ByteBuffer> poll() {
        try {
            return consumer.poll(POLL);
        } catch (IllegalStateException e) {
            subscription.commitNoMore(); // Such a poll may have moved past records that it never returned.
            throw e;
        }
    }

    private void print(ConsumerRecords<ByteBuffer, ByteBuffer> records, Ending ending) {
        var unwritten = new HashMap<TopicPartition, Long>();
        records.partitions()
                .forEach(partition -> unwritten.put(
                        partition, records.records(partition).get(0).offset()));
        try {
            for (var partition : records.partitions()) {
                print(partition, records.records(partition), ending.endOf(partition), unwritten);
            }
        } finally {
            unwritten.forEach(consumer::seek); // So that no commit covers them.
        }
    }

    private void print(
            TopicPartition partition,
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
            long end,
            Map<TopicPartition, Long> unwritten) {
        for (var record : records) {
            if (count == limit || record.offset() >= end || !format(record)) {
                out.flush();
                unwritten.put(partition, record.offset());
                consumer.pause(List.of(partition));
                if (unreadable != null) {
                    throw unreadable;
                }
                return;
            }
            count++;
            out.flushIfFull();
        }
        out.flush();
        unwritten.remove(partition);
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
}
