package kafkalab.course.command;

import kafkalab.client.Connection;
import kafkalab.client.Terminal;
import kafkalab.client.Topics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command of an example that joins a group. */
public abstract class ConsumerCommand extends ExampleCommand {
    @Option(names = "--group", paramLabel = "NAME", description = "The consumer group, if not the example's own.")
    private @Nullable String group;

    protected ConsumerCommand(String defaultTopic) {
        super(defaultTopic);
    }

    @Override
    protected Connection connection() {
        return inGroup(super.connection());
    }

    protected final Connection inGroup(Connection connection) {
        return group == null ? connection : connection.with("group.id", group);
    }

    /** A consumer waits quietly for a topic that does not exist, so this speaks up for it. */
    protected final void announceWait(Connection connection) {
        try (var admin = connection.admin()) {
            for (var name : topic.split("\\s*,\\s*")) {
                new Topics(admin)
                        .absence(name)
                        .ifPresent(absent -> Terminal.notice(absent + " Waiting for it to be created."));
            }
        }
        Terminal.notice("Waiting for records. Ctrl-C stops.");
    }
}
