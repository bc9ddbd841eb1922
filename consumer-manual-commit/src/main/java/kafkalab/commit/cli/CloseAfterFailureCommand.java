package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.CloseAfterFailureMistake;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "A mistake: auto commit, and close() after an exception.")
public final class CloseAfterFailureCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("CloseAfterFailureMistake", CloseAfterFailureCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new CloseAfterFailureMistake(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
