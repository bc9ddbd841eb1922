package kafkalab.commit;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Keeps its offsets in the database that holds its results, and changes both in one transaction.
 * The SQL is SQLite's.
 *
 * <p>Guarantee: each record's writes to that database are committed exactly once. The handler may
 * be called again for a record whose transaction was rolled back, so anything else that it does
 * happens at least once. If it throws, the transaction is rolled back and {@link #run} throws.
 */
public final class DatabaseConsumer implements Runnable {
    /** Writes through the same connection, and never commits. */
    public interface Handler {
        void handle(ConsumerRecord<String, String> record) throws SQLException;
    }

    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Connection database;
    private final StoredOffsets offsets;
    private final Handler handler;
    private volatile boolean stopping;

    public DatabaseConsumer(Properties overrides, String topic, Connection database, Handler handler)
            throws SQLException {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // The group still shares out the partitions. It no longer decides where we start.
        settings.put("group.id", "database");
        settings.put("enable.auto.commit", "false");
        // If the stored offset is no longer in the log, fail: any guess would make the totals wrong.
        settings.put("auto.offset.reset", "none");
        // Nor must we count records whose producer aborted its transaction.
        settings.put("isolation.level", "read_committed");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);

        this.offsets = new StoredOffsets(database, settings.getProperty("group.id"));
        this.consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.database = database;
        this.handler = handler;
    }

    @Override
    public void run() {
        try {
            database.setAutoCommit(false);
            consumer.subscribe(List.of(topic), new SeekOnAssignment());
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                for (var partition : records.partitions()) {
                    store(partition, records.records(partition));
                }
                consumer.commitAsync(); // Only for the tools that show lag. We never read it.
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed", e);
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private void store(TopicPartition partition, List<ConsumerRecord<String, String>> batch) throws SQLException {
        try {
            for (var record : batch) {
                handler.handle(record);
            }
            long first = batch.get(0).offset();
            long next = batch.get(batch.size() - 1).offset() + 1;
            if (offsets.advance(partition, first, next)) {
                database.commit();
            } else {
                database.rollback(); // Another member was here first, perhaps because we were evicted.
                seekToStored(partition);
            }
        } catch (SQLException | RuntimeException | Error e) {
            database.rollback();
            throw e;
        }
    }

    private void seekToStored(TopicPartition partition) {
        offsets.next(partition)
                .ifPresentOrElse(
                        offset -> consumer.seek(partition, offset), () -> consumer.seekToBeginning(List.of(partition)));
    }

    private final class SeekOnAssignment implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            partitions.forEach(DatabaseConsumer.this::seekToStored);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
    }

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }
}
