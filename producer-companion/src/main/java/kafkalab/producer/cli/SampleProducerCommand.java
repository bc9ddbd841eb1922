package kafkalab.producer.cli;

import kafkalab.client.cli.LabException;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.producer.SampleProducer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Send Message_1, Message_2, ... and print each acknowledgement.")
public final class SampleProducerCommand extends ExampleCommand {
    @Option(names = "--count", paramLabel = "N", description = "How many records. Default: ${DEFAULT-VALUE}.")
    private int count = 10;

    public SampleProducerCommand() {
        super("testTopic");
    }

    public static void main(String[] args) {
        launch("SampleProducer", SampleProducerCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        if (count < 0) {
            throw LabException.usage("--count cannot be negative.", "Give the number of records to send.");
        }
        try (var admin = settings.admin()) {
            new Topics(admin).createIfMissing(topic, 1);
        }
        var producer = new SampleProducer(settings.properties(), topic, count, System.out::println);
        return new Example(producer, producer::shutdown);
    }
}
