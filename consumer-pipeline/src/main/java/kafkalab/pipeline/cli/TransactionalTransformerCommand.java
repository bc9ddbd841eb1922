package kafkalab.pipeline.cli;

import java.util.Map;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.pipeline.TransactionalTransformer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Turn orders into invoices, exactly once. The same --name fences an older instance.")
public final class TransactionalTransformerCommand extends WritingCommand {
    public TransactionalTransformerCommand() {
        super("-invoices");
    }

    public static void main(String[] args) {
        launch("TransactionalTransformer", TransactionalTransformerCommand::new, args);
    }

    /** The name goes into the transactional.id, so it must be the same after a restart. */
    @Override
    protected ClientSettings settings() {
        return super.settings().withDefaults(Map.of("client.id", "transformer-1"));
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var id = Map.of(
                "transactional.id", output() + "-" + settings.get("client.id").orElse("1"));
        var example = new TransactionalTransformer(
                settings.properties(), settings.withDefaults(id).properties(), topic, invoicing(handler));
        return new Example(example, example::shutdown);
    }
}
