package kafkalab.basic.cli;

import kafkalab.basic.KafkaConsumerDemo;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ConsumerCommand;
import kafkalab.course.command.Example;
import picocli.CommandLine.Command;

@Command(description = "SampleConsumer as a whole program, with a shutdown hook.")
public final class KafkaConsumerDemoCommand extends ConsumerCommand {
    public KafkaConsumerDemoCommand() {
        super("testTopic");
    }

    public static void main(String[] args) {
        launch("KafkaConsumerDemo", KafkaConsumerDemoCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        // Its own shutdown hook stops it.
        return new Example(() -> KafkaConsumerDemo.run(settings.properties(), topic, Terminal::print), () -> {});
    }
}
