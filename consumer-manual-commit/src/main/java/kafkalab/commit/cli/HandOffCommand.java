package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.HandOffMistake;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "A mistake: auto commit, with the work on another thread.")
public final class HandOffCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("HandOffMistake", HandOffCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new HandOffMistake(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
