package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.AtLeastOnceConsumer;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Commit after the work: a crash repeats records, and loses none.")
public final class AtLeastOnceCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("AtLeastOnceConsumer", AtLeastOnceCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new AtLeastOnceConsumer(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
