package kafkalab.pipeline.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.pipeline.AtLeastOnceTransformer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Mixin;

public final class AtLeastOnceTransformerCommand implements ExampleCommand {
    @Mixin
    private OutputOption output = new OutputOption("-invoices");

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        output.create(cluster, topic);
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new AtLeastOnceTransformer(overrides, overrides, topic, Invoices.after(handler, output.of(topic)));
    }
}
