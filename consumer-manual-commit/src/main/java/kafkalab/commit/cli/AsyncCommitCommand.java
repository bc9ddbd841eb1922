package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.AsyncCommitConsumer;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Commit after the work, without waiting for the answer.")
public final class AsyncCommitCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("AsyncCommitConsumer", AsyncCommitCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new AsyncCommitConsumer(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
