package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.NoCommitOnRevokeMistake;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "A mistake: every rebalance repeats records.")
public final class NoCommitOnRevokeCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("NoCommitOnRevokeMistake", NoCommitOnRevokeCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new NoCommitOnRevokeMistake(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
