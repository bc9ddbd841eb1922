package kafkalab.pipeline.cli;

import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import kafkalab.pipeline.PooledConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Do slow work on a pool of threads, in order within each key.")
public final class PooledCommand extends MemberCommand {
    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "How many threads, up to 1000. Default: ${DEFAULT-VALUE}.")
    private int workers = 16;

    public static void main(String[] args) {
        launch("PooledConsumer", PooledCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        LabException.require(
                workers >= 1 && workers <= 1000, "--workers must be from 1 to 1000.", "lab run PooledConsumer");
        var example = new PooledConsumer(settings.properties(), topic, workers, handler);
        return new Example(example, example::shutdown);
    }
}
