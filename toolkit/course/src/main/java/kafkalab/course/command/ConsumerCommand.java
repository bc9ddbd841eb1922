package kafkalab.course.command;

import java.util.Map;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.MembershipNotices;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command of an example that joins a group. */
public abstract class ConsumerCommand extends ExampleCommand {
    @Option(names = "--group", paramLabel = "NAME", description = "The consumer group, if not the example's own.")
    private @Nullable String group;

    @Option(names = "--name", paramLabel = "NAME", description = "What the group calls this member: its client.id.")
    private @Nullable String name;

    protected ConsumerCommand(String defaultTopic) {
        super(defaultTopic);
    }

    /** The settings before --group and --name are applied. */
    protected ClientSettings settings() {
        return options.clientSettings();
    }

    @Override
    protected final ClientSettings clientSettings() {
        var settings = settings()
                .withDefaults(
                        Map.of("client.id", "member-" + ProcessHandle.current().pid()));
        settings = group == null ? settings : settings.with("group.id", group);
        return name == null ? settings : settings.with("client.id", name);
    }

    @Override
    protected void runOn(ClientSettings clientSettings) {
        announceWait(clientSettings);
        try (var watch = new MembershipNotices(clientSettings, PollInterceptor::group, false)) {
            runExample(PollInterceptor.addTo(clientSettings));
        }
    }

    /** A consumer waits quietly for a topic that does not exist, so this speaks up for it. */
    protected final void announceWait(ClientSettings clientSettings) {
        try (var admin = clientSettings.admin()) {
            for (var each : topic.split("\\s*,\\s*")) {
                new Topics(admin)
                        .absence(each)
                        .ifPresent(absent -> Terminal.notice(absent + " Waiting for it to be created."));
            }
        }
        Terminal.notice("Waiting for records. Ctrl-C stops.");
    }
}
