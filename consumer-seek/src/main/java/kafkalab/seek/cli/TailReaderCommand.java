package kafkalab.seek.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.TailReader;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class TailReaderCommand implements ExampleCommand {
    @Option(names = "--partition", paramLabel = "N", description = "Default: 0.")
    private int partition;

    @Option(
            names = "--last",
            paramLabel = "N",
            description = "How far to go back; 0 skips to the end. Default: ${DEFAULT-VALUE}.")
    private long last = 10;

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        if (last < 0) {
            throw LabException.usage(
                    "--last cannot be negative.", "Give a number of offsets, or 0 for new records only.");
        }
        TopicBounds.of(cluster, topic).requirePartition(partition);
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new TailReader(overrides, topic, partition, last, handler);
    }
}
