package kafkalab.course.command;

import java.util.function.Supplier;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.BrokerWatch;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.ConnectionOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives an example its options and messages, and runs it until it ends or Ctrl-C is pressed. */
public abstract class ExampleCommand implements Runnable {
    @Mixin
    protected ConnectionOptions options = new ConnectionOptions();

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic. Default: ${DEFAULT-VALUE}.")
    protected String topic;

    protected ExampleCommand(String defaultTopic) {
        topic = defaultTopic;
    }

    /** Makes the example. The broker has been checked by now. */
    protected abstract Example prepare(ClientSettings settings);

    /** The settings that override the example's own. */
    protected ClientSettings clientSettings() {
        return options.clientSettings();
    }

    @Override
    public final void run() {
        var settings = clientSettings();
        StartupCheck.run(settings);
        Terminal.notice("Broker: " + settings + ". Topic: " + topic + ".");
        runOn(settings);
    }

    protected void runOn(ClientSettings settings) {
        runExample(settings);
    }

    protected final void runExample(ClientSettings settings) {
        var example = prepare(settings);
        Shutdown.onSignal(example.shutdown());
        try (var watch = new BrokerWatch(settings)) {
            example.run().run();
        }
    }

    /** For an example that asks for the topic's partitions only once. */
    protected final void requireTopic(ClientSettings settings) {
        Topics.require(settings, topic);
    }

    public static void print(ConsumerRecord<?, ?> record) {
        Terminal.print("partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
    }

    /** What a command's {@code main} calls. */
    protected static void launch(String example, Supplier<ExampleCommand> command, String... args) {
        Cli.run("lab run " + example, command, args);
    }
}
