package kafkalab.commit;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/** The table in which {@link DatabaseConsumer} keeps the next offset of each partition. */
final class StoredOffsets {
    private final Connection database;
    private final String group;

    StoredOffsets(Connection database, String group) throws SQLException {
        this.database = database;
        this.group = group;
        try (var statement = database.createStatement()) {
            statement.execute("""
                    CREATE TABLE IF NOT EXISTS kafka_offsets (
                        group_id TEXT, topic TEXT, part INTEGER, next_offset BIGINT NOT NULL,
                        PRIMARY KEY (group_id, topic, part))""");
        }
    }

    /** Call it between transactions: it ends the one that it reads in. */
    OptionalLong next(TopicPartition partition) {
        var sql = "SELECT next_offset FROM kafka_offsets WHERE group_id = ? AND topic = ? AND part = ?";
        try {
            try (var query = prepare(sql, partition);
                    var row = query.executeQuery()) {
                return row.next() ? OptionalLong.of(row.getLong(1)) : OptionalLong.empty();
            } finally {
                database.rollback(); // Only once the query is closed does this release its lock.
            }
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot read the offset of " + partition, e);
        }
    }

    /** Moves the offset to {@code next}, unless someone has already moved it past {@code first}. */
    boolean advance(TopicPartition partition, long first, long next) throws SQLException {
        var sql = """
                INSERT INTO kafka_offsets VALUES (?, ?, ?, ?)
                ON CONFLICT (group_id, topic, part) DO UPDATE SET next_offset = excluded.next_offset
                WHERE kafka_offsets.next_offset <= ?""";
        try (var update = prepare(sql, partition)) {
            update.setLong(4, next);
            update.setLong(5, first);
            return update.executeUpdate() == 1;
        }
    }

    private PreparedStatement prepare(String sql, TopicPartition partition) throws SQLException {
        var statement = database.prepareStatement(sql);
        statement.setString(1, group);
        statement.setString(2, partition.topic());
        statement.setInt(3, partition.partition());
        return statement;
    }
}
