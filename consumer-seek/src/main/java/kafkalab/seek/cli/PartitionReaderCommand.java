package kafkalab.seek.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.PartitionReader;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class PartitionReaderCommand implements ExampleCommand {
    @Option(names = "--partition", paramLabel = "N", description = "Default: 0.")
    private int partition;

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        TopicBounds.of(cluster, topic).requirePartition(partition);
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new PartitionReader(overrides, topic, partition, handler);
    }
}
