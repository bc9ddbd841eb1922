package kafkalab.producer.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.producer.SampleProducer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class SampleProducerCommand implements ExampleCommand {
    @Option(names = "--count", paramLabel = "N", description = "How many records. Default: ${DEFAULT-VALUE}.")
    private int count = 10;

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        if (count < 0) {
            throw LabException.usage("--count cannot be negative.", "Give the number of records to send.");
        }
        try (var admin = cluster.admin()) {
            new Topics(admin).createIfMissing(topic, 1);
        }
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new SampleProducer(overrides, topic, count, System.out::println);
    }
}
