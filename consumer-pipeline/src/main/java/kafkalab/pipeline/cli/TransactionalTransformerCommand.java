package kafkalab.pipeline.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.pipeline.TransactionalTransformer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Mixin;

public final class TransactionalTransformerCommand implements ExampleCommand {
    @Mixin
    private OutputOption output = new OutputOption("-invoices");

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        output.create(cluster, topic);
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        var writing = new Properties();
        writing.put("transactional.id", output.of(topic) + "-" + overrides.getProperty("client.id", defaultName()));
        writing.putAll(overrides);
        return new TransactionalTransformer(overrides, writing, topic, Invoices.after(handler, output.of(topic)));
    }

    /** The name goes into the transactional.id, so it must be the same after a restart. */
    @Override
    public String defaultName() {
        return TransactionalTransformer.producerSettings(new Properties()).getProperty("transactional.id", "1");
    }
}
