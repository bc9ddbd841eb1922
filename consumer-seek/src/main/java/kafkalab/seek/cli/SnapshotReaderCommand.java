package kafkalab.seek.cli;

import kafkalab.client.settings.ClientSettings;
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
    protected Example prepare(ClientSettings settings) {
        requireTopic(settings);
        var example = new SnapshotReader(settings.properties(), topic, ExampleCommand::print);
        return new Example(example, example::shutdown);
    }
}
