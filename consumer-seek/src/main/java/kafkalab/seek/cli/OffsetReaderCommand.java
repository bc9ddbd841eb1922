package kafkalab.seek.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.OffsetReader;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class OffsetReaderCommand implements ExampleCommand {
    @Option(names = "--partition", paramLabel = "N", description = "Default: 0.")
    private int partition;

    @Option(names = "--offset", paramLabel = "N", description = "The first offset to read. Default: 0.")
    private long offset;

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        TopicBounds.of(cluster, topic).requireOffset(partition, offset);
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new OffsetReader(overrides, topic, partition, offset, handler);
    }
}
