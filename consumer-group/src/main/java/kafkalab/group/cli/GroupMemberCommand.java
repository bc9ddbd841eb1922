package kafkalab.group.cli;

import java.util.function.Consumer;
import kafkalab.client.cli.Ranges;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import kafkalab.group.GroupMember;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "A group member that prints which partitions it gains and loses.")
public final class GroupMemberCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("GroupMember", GroupMemberCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new GroupMember(
                settings.properties(), topic, handler, change -> System.out.println("* " + describe(change)));
        return new Example(example, example::shutdown);
    }

    public static String describe(GroupMember.Change change) {
        var what = switch (change.kind()) {
            case ASSIGNED -> "gained";
            case REVOKED -> "gave up";
            case LOST -> "lost";
            case COMMIT_FAILED -> "failed to commit";
        };
        return what
                + (change.partitions().size() == 1 ? " partition " : " partitions ")
                + Ranges.of(change.partitions());
    }
}
