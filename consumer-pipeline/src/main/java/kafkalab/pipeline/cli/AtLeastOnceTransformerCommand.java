package kafkalab.pipeline.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.pipeline.AtLeastOnceTransformer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Turn orders into invoices. A crash repeats some.")
public final class AtLeastOnceTransformerCommand extends WritingCommand {
    public AtLeastOnceTransformerCommand() {
        super("-invoices");
    }

    public static void main(String[] args) {
        launch("AtLeastOnceTransformer", AtLeastOnceTransformerCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example =
                new AtLeastOnceTransformer(settings.properties(), settings.properties(), topic, invoicing(handler));
        return new Example(example, example::shutdown);
    }
}
