package kafkalab.seek.cli;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.course.command.ExampleCommand;
import kafkalab.seek.TimeReader;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

public final class TimeReaderCommand implements ExampleCommand {
    @Option(names = "--time", paramLabel = "WHEN", description = Moments.FORMS + " Default: ${DEFAULT-VALUE}.")
    private String time = "10m";

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new TimeReader(overrides, topic, Moments.echoed(time), handler);
    }
}
