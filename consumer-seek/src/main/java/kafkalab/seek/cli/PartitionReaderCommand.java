package kafkalab.seek.cli;

import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.PartitionReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Read one partition from its beginning, with no group.")
public final class PartitionReaderCommand extends ExampleCommand {
    @Option(names = "--partition", paramLabel = "N", description = "Default: 0.")
    private int partition;

    public PartitionReaderCommand() {
        super("orders");
    }

    public static void main(String[] args) {
        launch("PartitionReader", PartitionReaderCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        TopicBounds.of(settings, topic).requirePartition(partition);
        var example = new PartitionReader(settings.properties(), topic, partition, ExampleCommand::print);
        return new Example(example, example::shutdown);
    }
}
