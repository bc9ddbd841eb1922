package kafkalab.commit.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.broker.TempFiles;
import kafkalab.commit.DatabaseConsumer;
import kafkalab.commit.StartingPoint.IfUnsure;
import kafkalab.crash.Tally;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The results of DatabaseConsumer, in SQLite: a row each time that an order is handled. It has no
 * unique key on purpose, so that an order which is counted twice shows.
 */
public final class OrderBook implements AutoCloseable {
    static {
        // The driver unpacks a library, which a crash would leave behind anywhere else.
        System.setProperty("org.sqlite.tmpdir", TempFiles.folder("sqlite").toString());
    }

    private final Connection database;

    public OrderBook(Path file) throws SQLException {
        var settings = new Properties();
        settings.put("busy_timeout", "30000"); // SQLite has one writer at a time. Others wait this long.
        database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri(), settings);
        try (var statement = database.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS booked (part INTEGER, record_offset INTEGER, cents INTEGER)");
        }
    }

    /** The example, writing to this book. {@code first} sees each record before it is written. */
    public DatabaseConsumer consumer(
            Properties overrides, String topic, IfUnsure choice, Consumer<ConsumerRecord<String, String>> first)
            throws SQLException {
        return new DatabaseConsumer(overrides, topic, database, choice, record -> {
            first.accept(record);
            DatabaseConsumer.book(database, record);
        });
    }

    public long orders() {
        return number("SELECT count(*) FROM booked");
    }

    public long cents() {
        return number("SELECT sum(cents) FROM booked");
    }

    private long number(String sql) {
        try (var query = database.createStatement();
                var row = query.executeQuery(sql)) {
            return row.next() ? row.getLong(1) : 0;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Enters each row as a record that was handled. */
    public Tally countIn(Tally tally) throws SQLException {
        try (var query = database.createStatement();
                var rows = query.executeQuery("SELECT part, record_offset FROM booked")) {
            while (rows.next()) {
                tally.handled(rows.getInt(1), rows.getLong(2));
            }
        }
        return tally;
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }
}
