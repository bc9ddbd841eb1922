package kafkalab.seek.cli;

import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.TimeReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Read a topic from a point in time.")
public final class TimeReaderCommand extends ExampleCommand {
    @Option(names = "--time", paramLabel = "WHEN", description = Moments.FORMS + " Default: ${DEFAULT-VALUE}.")
    private String time = "10m";

    public TimeReaderCommand() {
        super("orders");
    }

    public static void main(String[] args) {
        launch("TimeReader", TimeReaderCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        var from = Moments.echoed(time);
        requireTopic(settings);
        var example = new TimeReader(settings.properties(), topic, from, ExampleCommand::print);
        return new Example(example, example::shutdown);
    }
}
