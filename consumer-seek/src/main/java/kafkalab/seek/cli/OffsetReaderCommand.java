package kafkalab.seek.cli;

import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.OffsetReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Read one partition from an offset.")
public final class OffsetReaderCommand extends ExampleCommand {
    @Option(names = "--partition", paramLabel = "N", description = "Default: 0.")
    private int partition;

    @Option(names = "--offset", paramLabel = "N", description = "The first offset to read. Default: 0.")
    private long offset;

    public OffsetReaderCommand() {
        super("orders");
    }

    public static void main(String[] args) {
        launch("OffsetReader", OffsetReaderCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        TopicBounds.of(settings, topic).requireOffset(partition, offset);
        var example = new OffsetReader(settings.properties(), topic, partition, offset, ExampleCommand::print);
        return new Example(example, example::shutdown);
    }
}
