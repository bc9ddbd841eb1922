package kafkalab.seek.cli;

import kafkalab.client.cli.LabException;
import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.TailReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Read the last N offsets of one partition.")
public final class TailReaderCommand extends ExampleCommand {
    @Option(names = "--partition", paramLabel = "N", description = "Default: 0.")
    private int partition;

    @Option(
            names = "--last",
            paramLabel = "N",
            description = "How far to go back; 0 skips to the end. Default: ${DEFAULT-VALUE}.")
    private long last = 10;

    public TailReaderCommand() {
        super("orders");
    }

    public static void main(String[] args) {
        launch("TailReader", TailReaderCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        if (last < 0) {
            throw LabException.usage(
                    "--last cannot be negative.", "Give a number of offsets, or 0 for new records only.");
        }
        TopicBounds.of(settings, topic).requirePartition(partition);
        var example = new TailReader(settings.properties(), topic, partition, last, ExampleCommand::print);
        return new Example(example, example::shutdown);
    }
}
