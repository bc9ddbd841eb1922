package kafkalab.commit.cli;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.commit.DatabaseConsumer;
import kafkalab.commit.StartingPoint;
import kafkalab.commit.StartingPoint.IfUnsure;
import kafkalab.course.command.ExampleCommand;
import kafkalab.course.command.Stoppable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class DatabaseCommand implements ExampleCommand {
    @Option(names = "--database", paramLabel = "FILE", description = "The SQLite file. Default: ${DEFAULT-VALUE}.")
    private Path file = Path.of("orders.db");

    @Option(
            names = "--if-unsure",
            paramLabel = "CHOICE",
            description = "Where to start if Kafka and the database disagree: stop (the default), beginning,"
                    + " commit or stored.")
    private IfUnsure choice = IfUnsure.STOP;

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        try {
            var book = new OrderBook(file);
            var example = book.consumer(overrides, topic, choice, handler);
            return new Stoppable(() -> run(example, book), example::shutdown);
        } catch (SQLException e) {
            throw new LabException(
                    "Cannot use " + file + " as a database: " + e.getMessage(), "Name another with --database.");
        }
    }

    private void run(DatabaseConsumer example, OrderBook book) {
        try (book) {
            example.run();
            Terminal.notice(file + " holds " + book.orders() + " orders, worth " + book.cents() + " cents.");
        } catch (StartingPoint.Unsure e) {
            throw new LabException(
                    String.valueOf(e.getMessage()),
                    "Give a choice with --if-unsure. Or start afresh, with another --database and --group.");
        } catch (SQLException | IllegalStateException e) {
            throw new LabException(
                    "Cannot write to " + file + ": "
                            + ExceptionUtils.getRootCause(e).getMessage(),
                    "The values must be JSON, as `./lab generate --format orders` makes them, and the file writable.");
        }
    }
}
