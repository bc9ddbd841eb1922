package kafkalab.commit;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import kafkalab.commit.StartingPoint.IfUnsure;
import kafkalab.commit.StoredOffsets.Stored;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps its offsets in the database that holds its results, and changes both in one transaction.
 * Copy {@link StoredOffsets} and {@link StartingPoint} with it. It needs a JDBC driver, for SQLite
 * (org.xerial:sqlite-jdbc, which {@link #main} uses) or for PostgreSQL.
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

    /** Where a partition's next batch starts, the offset that we last saw in the database, and if they agree. */
    private record Place(OffsetAndMetadata start, long stored, boolean recorded) {}

    private static final Logger log = LoggerFactory.getLogger(DatabaseConsumer.class);

    private final Properties settings;
    private final KafkaConsumer<String, String> consumer;
    private final String topic;
    private final Connection database;
    private final StoredOffsets offsets;
    private final StartingPoint startingPoint;
    private final Handler handler;
    private final Map<TopicPartition, Place> places = new HashMap<>();
    private String topicId = "";
    private volatile boolean stopping;

    public DatabaseConsumer(Properties overrides, String topic, Connection database, Handler handler)
            throws SQLException {
        this(overrides, topic, database, IfUnsure.STOP, handler);
    }

    public DatabaseConsumer(Properties overrides, String topic, Connection database, IfUnsure choice, Handler handler)
            throws SQLException {
        this.settings = settings(overrides);
        this.offsets = new StoredOffsets(database, settings.getProperty("group.id"));
        this.consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.startingPoint = new StartingPoint(consumer, choice);
        this.topic = topic;
        this.database = database;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // The group still shares out the partitions. It no longer decides where we start.
        settings.put("group.id", "database");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);
        // The guarantee depends on these, so no override changes them.
        settings.put("enable.auto.commit", "false");
        // If the stored offset is no longer in the log, fail: any guess would make the totals wrong.
        settings.put("auto.offset.reset", "none");
        // Nor must we count records whose producer aborted its transaction.
        settings.put("isolation.level", "read_committed");
        return settings;
    }

    @Override
    public void run() {
        try (var admin = Admin.create(settings)) {
            database.setAutoCommit(false);
            consumer.subscribe(List.of(topic), new SeekOnAssignment(admin));
            while (!stopping) {
                store(poll());
                consumer.commitAsync(); // For the tools that show lag, and as a check on the database.
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The database failed", e);
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(3)));
        }
    }

    private ConsumerRecords<String, String> poll() throws SQLException {
        try {
            return consumer.poll(Duration.ofMillis(100));
        } catch (OffsetOutOfRangeException e) {
            store(ConsumerRecords.empty()); // This may end in a question. The answer to the last must not be lost.
            e.offsetOutOfRangePartitions().forEach((partition, offset) -> {
                long stored = requireNonNull(places.get(partition)).stored();
                seek(partition, new Place(startingPoint.insteadOf(partition, offset), stored, false));
            });
            return ConsumerRecords.empty();
        }
    }

    private void store(ConsumerRecords<String, String> records) throws SQLException {
        for (var next : nextOffsets(records).entrySet()) {
            store(next.getKey(), records.records(next.getKey()), next.getValue());
        }
    }

    /** Not the last record's offset + 1: that can be a transaction's marker, which retention then deletes. */
    private Map<TopicPartition, OffsetAndMetadata> nextOffsets(ConsumerRecords<String, String> records) {
        var next = new HashMap<>(records.nextOffsets());
        for (var partition : records.partitions()) { // An interceptor can leave nextOffsets() empty.
            next.computeIfAbsent(partition, missing -> new OffsetAndMetadata(consumer.position(partition)));
        }
        for (var partition : consumer.assignment()) { // A new starting point is stored even if no record comes.
            var place = places.get(partition);
            if (place != null && !place.recorded()) {
                next.putIfAbsent(partition, place.start());
            }
        }
        return next;
    }

    private void store(TopicPartition partition, List<ConsumerRecord<String, String>> batch, OffsetAndMetadata next)
            throws SQLException {
        var place = requireNonNull(places.get(partition));
        try {
            // The offset moves first. Of two members with the same batch, only one gets to the work.
            if (offsets.advance(partition, place.stored(), next.offset())) {
                for (var record : batch) {
                    handler.handle(record);
                }
                offsets.noteOrigin(partition, next, topicId);
                database.commit();
                places.put(partition, new Place(next, next.offset(), true));
            } else {
                database.rollback(); // Another member was here first. One of us has been evicted.
                seekToStored(partition);
            }
        } catch (StoredOffsets.Locked e) {
            log.warn("Waiting for another member's transaction, which locks the offset of {}", partition);
            database.rollback();
            seek(partition, place); // We poll the batch again, which keeps us in the group.
        } catch (SQLException | RuntimeException | Error e) {
            try {
                database.rollback();
            } catch (SQLException alsoFailed) {
                e.addSuppressed(alsoFailed); // A database that has died rolls back by itself.
            }
            throw e;
        }
    }

    private void seekToStored(TopicPartition partition) {
        try {
            var stored = offsets.read(partition);
            long offset = stored.map(row -> row.next().offset()).orElse(StoredOffsets.NONE);
            var proven = stored.filter(row -> row.topicId().equals(Optional.of(topicId)));
            var start = proven.map(Stored::next).orElseGet(() -> startingPoint.of(partition, stored));
            seek(partition, new Place(start, offset, proven.isPresent()));
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot read the offset of " + partition, e);
        }
    }

    private void seek(TopicPartition partition, Place place) {
        places.put(partition, place);
        consumer.seek(partition, place.start());
    }

    private final class SeekOnAssignment implements ConsumerRebalanceListener {
        private final Admin admin;

        SeekOnAssignment(Admin admin) {
            this.admin = admin;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            if (!partitions.isEmpty()) { // A consumer does not tell the topic's id, so we ask.
                var topics =
                        admin.describeTopics(List.of(topic)).allTopicNames().toCompletionStage();
                topicId = requireNonNull(topics.toCompletableFuture().join().get(topic))
                        .topicId()
                        .toString();
                partitions.forEach(DatabaseConsumer.this::seekToStored);
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
    }

    /** Ends {@link #run} after the batch in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }

    /**
     * Stores the JSON orders of the topic "orders" in the file orders.db, until Ctrl-C.
     * The broker's address is an optional argument.
     */
    public static void main(String[] args) throws SQLException {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));

        // On Ctrl-C the JVM halts as soon as its hooks have returned, so this one waits for run() to end.
        var ended = new CompletableFuture<Void>();
        try (var database = DriverManager.getConnection("jdbc:sqlite:orders.db");
                var setup = database.createStatement()) {
            setup.execute("CREATE TABLE IF NOT EXISTS booked (part INTEGER, record_offset INTEGER, cents INTEGER)");
            var example = new DatabaseConsumer(overrides, "orders", database, record -> {
                System.out.println(
                        "partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
                book(database, record);
            });
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                example.shutdown();
                ended.completeOnTimeout(null, 30, TimeUnit.SECONDS).join(); // Not for ever: the handler may hang.
            }));
            example.run();
        } finally {
            ended.complete(null);
        }
    }

    /** The work that {@link #main} does for an order. */
    public static void book(Connection database, ConsumerRecord<String, String> order) throws SQLException {
        try (var insert = database.prepareStatement("INSERT INTO booked VALUES (?, ?, json_extract(?, '$.cents'))")) {
            insert.setInt(1, order.partition());
            insert.setLong(2, order.offset());
            insert.setString(3, order.value());
            insert.executeUpdate();
        }
    }
}
