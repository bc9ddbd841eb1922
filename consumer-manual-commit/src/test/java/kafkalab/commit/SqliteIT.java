package kafkalab.commit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import kafkalab.broker.TempFiles;

class SqliteIT extends DatabaseContract {
    private final Path file = TempFiles.folder("sqlite").resolve("a b#.db");

    @Override
    Connection open() throws SQLException {
        var options = new Properties();
        options.put("busy_timeout", "60000");
        return DriverManager.getConnection("jdbc:sqlite:" + file.toUri(), options);
    }

    @Override
    void cutOff(Connection database) throws SQLException {
        database.close();
    }
}
