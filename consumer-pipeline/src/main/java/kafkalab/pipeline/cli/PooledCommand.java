package kafkalab.pipeline.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.pipeline.PooledConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class PooledCommand implements ExampleCommand {
    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "How many threads, up to 1000. Default: ${DEFAULT-VALUE}.")
    private int workers = 16;

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        LabException.require(
                workers >= 1 && workers <= 1000, "--workers must be from 1 to 1000.", "lab run PooledConsumer");
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new PooledConsumer(overrides, topic, workers, handler);
    }
}
