package kafkalab.course.command;

import java.util.function.Supplier;
import kafkalab.client.BrokerWatch;
import kafkalab.client.Cli;
import kafkalab.client.Connection;
import kafkalab.client.ConnectionOptions;
import kafkalab.client.Shutdown;
import kafkalab.client.StartupCheck;
import kafkalab.client.Terminal;
import kafkalab.client.Topics;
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
    protected abstract Example prepare(Connection connection);

    /** The settings that override the example's own. */
    protected Connection connection() {
        return options.connection();
    }

    @Override
    public final void run() {
        var connection = connection();
        StartupCheck.run(connection);
        Terminal.notice("Broker: " + connection + ". Topic: " + topic + ".");
        runOn(connection);
    }

    protected void runOn(Connection connection) {
        runExample(connection);
    }

    protected final void runExample(Connection connection) {
        var example = prepare(connection);
        Shutdown.onSignal(example.shutdown());
        try (var watch = new BrokerWatch(connection)) {
            example.run().run();
        }
    }

    /** For an example that asks for the topic's partitions only once. */
    protected final void requireTopic(Connection connection) {
        Topics.require(connection, topic);
    }

    public static void print(ConsumerRecord<?, ?> record) {
        Terminal.print("partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
    }

    /** What a command's {@code main} calls. */
    protected static void launch(String example, Supplier<ExampleCommand> command, String... args) {
        Cli.run("lab run " + example, command, args);
    }
}
