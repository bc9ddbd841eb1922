package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.AutoCommitConsumer;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Leave the commits to a timer.")
public final class AutoCommitCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("AutoCommitConsumer", AutoCommitCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new AutoCommitConsumer(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
