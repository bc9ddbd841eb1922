package kafkalab.group.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.MemberCommand;
import kafkalab.group.ShareMember;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "A member of a share group: several can work on one partition.")
public final class ShareMemberCommand extends MemberCommand {
    public static void main(String[] args) {
        launch("ShareMember", ShareMemberCommand::new, args);
    }

    /** A share consumer takes no interceptor, and has no partitions of its own to watch. */
    @Override
    protected void runOn(ClientSettings settings) {
        announceWait(settings);
        Terminal.notice("A new share group gets only the records that are sent after it has joined.");
        runExample(settings);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var self = new AtomicReference<ShareMember>();
        var example = new ShareMember(settings.properties(), topic, record -> {
            try {
                handler.accept(record);
            } catch (LabException e) {
                if (System.out.checkError()) {
                    requireNonNull(self.get()).shutdown(); // A closed output is no outage that will pass.
                }
                throw e;
            }
        });
        self.set(example);
        return new Example(example, example::shutdown);
    }
}
