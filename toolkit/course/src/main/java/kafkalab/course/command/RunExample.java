package kafkalab.course.command;

import java.util.List;
import java.util.Optional;
import java.util.Properties;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.BrokerWatch;
import kafkalab.client.cluster.MembershipNotices;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.client.settings.SettingNames;
import kafkalab.course.command.Example.Kind;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/**
 * {@code lab run NAME}. The example gets only the settings that the user gave, and a name if it has
 * none. The checks and notices go by what its own file makes of them.
 */
public final class RunExample implements Runnable {
    private static final String TOPIC_NAME = "topic.name";

    private static final class GroupOptions {
        @Option(names = "--group", paramLabel = "NAME", description = "The consumer group, if not the example's own.")
        private @Nullable String group;

        @Option(names = "--name", paramLabel = "NAME", description = "What the group calls this member: its client.id.")
        private @Nullable String name;
    }

    private final Example example;
    private final OptionSpec topicOption;
    private final ConnectionOptions options = new ConnectionOptions();
    private final GroupOptions member = new GroupOptions();
    private final HandlerOptions handler = new HandlerOptions();
    private volatile Runnable stop = () -> {};

    private RunExample(Example example) {
        this.example = example;
        topicOption = OptionSpec.builder("--topic")
                .paramLabel("NAME")
                .type(String.class)
                .description("The topic. Default: " + (hasTopicSetting() ? "the file's " + TOPIC_NAME : example.topic())
                        + ".")
                .build();
    }

    public static CommandSpec command(Example example) {
        var run = new RunExample(example);
        var command = CommandSpec.wrapWithoutInspection(run).addOption(run.topicOption);
        command.addMixin("own", CommandSpec.forAnnotatedObjectLenient(example.command()));
        if (run.joinsGroup()) {
            command.addMixin("group", CommandSpec.forAnnotatedObject(run.member));
        }
        if (run.joinsGroup() && example.kind() != Kind.PROGRAM) {
            command.addMixin("handler", CommandSpec.forAnnotatedObject(run.handler));
        }
        command.addMixin("connection", CommandSpec.forAnnotatedObject(run.options));
        command.usageMessage().description(example.description());
        return command;
    }

    private boolean joinsGroup() {
        return example.kind() != Kind.PRODUCER && example.kind() != Kind.READER;
    }

    private boolean hasTopicSetting() {
        return example.topic().isEmpty();
    }

    @Override
    public void run() {
        var overrides = overrides();
        var cluster = options.reaching(example.settings(overrides));
        var topic = topic(cluster);
        StartupCheck.run(cluster);
        Terminal.notice("Broker: " + cluster + ". Topic: " + topic + ".");
        example.command().prepare(cluster, topic);
        announce(cluster, topic);

        var running = Stoppable.of(example.command().make(overrides, topic, handler.before(this::print)));
        stop = running::shutdown;
        Shutdown.onSignal(stop);
        boolean ownsPartitions = joinsGroup() && example.kind() != Kind.SHARE_MEMBER;
        try (var brokers = new BrokerWatch(cluster);
                var group =
                        new MembershipNotices(cluster, cluster.get("group.id").filter(any -> ownsPartitions), false)) {
            running.run();
        }
    }

    private Properties overrides() {
        var ownNames = hasTopicSetting() ? List.of(TOPIC_NAME) : List.<String>of();
        var file = hasTopicSetting() ? "consumer.properties" : example.type().getSimpleName() + ".java";
        SettingNames.check(example.settings(new Properties()), file, ownNames);

        var overrides = new Properties();
        overrides.putAll(options.settings(ownNames.toArray(String[]::new)));
        Optional.ofNullable(member.group).ifPresent(group -> overrides.put("group.id", group));
        Optional.ofNullable(member.name).ifPresent(name -> overrides.put("client.id", name));
        if (hasTopicSetting()) {
            givenTopic().ifPresent(topic -> overrides.put(TOPIC_NAME, topic));
        }
        if (joinsGroup() && !example.settings(overrides).containsKey("client.id")) {
            overrides.put("client.id", example.command().defaultName());
        }
        return overrides;
    }

    private Optional<String> givenTopic() {
        return Optional.ofNullable(topicOption.getValue());
    }

    private String topic(ClientSettings settings) {
        return hasTopicSetting()
                ? settings.get(TOPIC_NAME)
                        .orElseThrow(() -> new LabException(
                                "consumer.properties does not set " + TOPIC_NAME + ".",
                                "Set it there, or use --topic."))
                : givenTopic().orElse(example.topic());
    }

    /** A member waits quietly for a topic that does not exist, so this speaks up for it. */
    private void announce(ClientSettings cluster, String topics) {
        if (example.kind() == Kind.READER) {
            Topics.require(cluster, topics);
        } else if (joinsGroup()) {
            try (var admin = cluster.admin()) {
                for (var topic : topics.split("\\s*,\\s*")) {
                    new Topics(admin)
                            .absence(topic)
                            .ifPresent(absent -> Terminal.notice(absent + " Waiting for it to be created."));
                }
            }
            Terminal.notice("Waiting for records. Ctrl-C stops.");
        }
        if (example.kind() == Kind.SHARE_MEMBER) {
            Terminal.notice("A new share group gets only the records that are sent after it has joined.");
        }
    }

    private void print(ConsumerRecord<String, String> record) {
        try {
            Terminal.print("partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
        } catch (LabException e) {
            stop.run(); // An example that waits out failures would otherwise wait for a closed output for ever.
            throw e;
        }
    }
}
