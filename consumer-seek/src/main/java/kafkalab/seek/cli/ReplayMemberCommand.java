package kafkalab.seek.cli;

import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import kafkalab.seek.ReplayMember;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "A group member that reads each partition again, once.")
public final class ReplayMemberCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("ReplayMember", ReplayMemberCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new ReplayMember(settings.properties(), topic, handler);
        return new Example(example, example::shutdown);
    }
}
