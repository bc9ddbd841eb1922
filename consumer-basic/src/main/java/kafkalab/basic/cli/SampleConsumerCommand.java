package kafkalab.basic.cli;

import kafkalab.basic.SampleConsumer;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ConsumerCommand;
import kafkalab.course.command.Example;
import picocli.CommandLine.Command;

@Command(description = "Print Integer keys and String values, with auto commit.")
public final class SampleConsumerCommand extends ConsumerCommand {
    public SampleConsumerCommand() {
        super("testTopic");
    }

    public static void main(String[] args) {
        launch("SampleConsumer", SampleConsumerCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        var consumer = new SampleConsumer(
                settings.properties(), topic, record -> Terminal.print(SampleConsumer.describe(record)));
        return new Example(consumer, consumer::shutdown);
    }
}
