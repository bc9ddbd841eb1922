package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.PeriodicCommitConsumer;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Commit every ten seconds, and on giving up a partition.")
public final class PeriodicCommitCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("PeriodicCommitConsumer", PeriodicCommitCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new PeriodicCommitConsumer(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
