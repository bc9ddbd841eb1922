package kafkalab.commit.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.AtMostOnceConsumer;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Commit before the work: a crash loses records.")
public final class AtMostOnceCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("AtMostOnceConsumer", AtMostOnceCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new AtMostOnceConsumer(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
