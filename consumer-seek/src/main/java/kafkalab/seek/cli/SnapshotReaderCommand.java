package kafkalab.seek.cli;

import kafkalab.client.Connection;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.SnapshotReader;
import picocli.CommandLine.Command;

@Command(description = "Read a whole topic as it is now, and end.")
public final class SnapshotReaderCommand extends ExampleCommand {
    public SnapshotReaderCommand() {
        super("orders");
    }

    public static void main(String[] args) {
        launch("SnapshotReader", SnapshotReaderCommand::new, args);
    }

    @Override
    protected Example prepare(Connection connection) {
        requireTopic(connection);
        var example = new SnapshotReader(connection.properties(), topic, ExampleCommand::print);
        return new Example(example, example::shutdown);
    }
}
