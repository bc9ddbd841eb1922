package kafkalab.tools.consume;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.tools.KafkaVersion;
import kafkalab.tools.ToolProperties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of kafka-console-consumer.sh, and --exit-at-end. */
@Command(description = "Print records, as kafka-console-consumer.sh does.")
public final class ConsumeCommand implements Runnable {
    /** What makes it fast. Lesson 5's FastReader gives the reason for each. */
    private static final Map<String, String> FAST = Map.of(
            "max.poll.records", "2000",
            "receive.buffer.bytes", "-1",
            "fetch.max.bytes", "4194304",
            "fetch.max.wait.ms", "100");

    private static final int FEW = 1000;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic to read.")
    @Nullable
    String topic;

    @Option(names = "--include", paramLabel = "REGEX", description = "Read every topic whose whole name matches.")
    @Nullable
    Pattern include;

    @Option(names = "--from-beginning", description = "Start at the oldest record, unless the group has committed.")
    boolean fromBeginning;

    @Option(names = "--group", paramLabel = "NAME", description = "Join this group, and commit what is printed.")
    private @Nullable String group;

    @Option(names = "--name", paramLabel = "NAME", description = "What the group calls this member: its client.id.")
    private @Nullable String name;

    @Option(names = "--partition", paramLabel = "N", description = "Read only this partition, with no group.")
    @Nullable
    Integer partition;

    @Option(
            names = "--offset",
            paramLabel = "N",
            description = "Where to start in that partition: a number, earliest or latest.")
    private @Nullable String offset;

    @Option(names = "--max-messages", paramLabel = "N", description = "Exit after this many records.")
    long maxMessages = -1;

    @Option(names = "--timeout-ms", paramLabel = "MS", description = "Exit when no record has come for this long.")
    long timeoutMs = -1;

    @Option(names = "--exit-at-end", description = "Exit at the end of the topic, as it was at the start.")
    boolean exitAtEnd;

    @Option(
            names = "--isolation-level",
            paramLabel = "LEVEL",
            description = "read_uncommitted (the default) or read_committed.")
    private @Nullable String isolationLevel;

    @Option(
            names = {"--formatter-property", "--property"},
            paramLabel = "K=V",
            description = {
                "true or false: print.key, print.value, print.offset, print.partition, print.timestamp, print.headers, print.epoch, print.delivery.",
                "Text: key.separator, line.separator, headers.separator, null.literal.",
                "A class: key.deserializer, value.deserializer, headers.deserializer."
            })
    private List<String> formatterProperties = new ArrayList<>();

    @Option(names = "--formatter-config", paramLabel = "FILE", description = "A file of such properties.")
    private @Nullable Path formatterConfig;

    @Option(
            names = "--formatter",
            paramLabel = "CLASS",
            description = "Another MessageFormatter, Apache's or from CLASSPATH.")
    private String formatter = LineFormat.APACHES;

    @Option(
            names = "--key-deserializer",
            paramLabel = "CLASS",
            description = "Turns keys into text. Default: their bytes as they are.")
    private String keyDeserializer = "";

    @Option(names = "--value-deserializer", paramLabel = "CLASS", description = "The same for values.")
    private String valueDeserializer = "";

    @Option(names = "--skip-message-on-error", description = "Name a record that cannot be deserialized, and go on.")
    boolean skipOnError;

    @Option(names = "--enable-systest-events", hidden = true)
    private boolean systestEvents;

    @Option(names = "--consumer-property", hidden = true)
    private List<String> oldProperties = new ArrayList<>();

    @Option(names = "--consumer.config", hidden = true)
    private @Nullable Path oldConfig;

    @Option(names = "--version", description = "Show Kafka's version.")
    private boolean version;

    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    public static void main(String[] args) {
        Cli.run("lab consume", ConsumeCommand::new, args);
    }

    @Override
    public void run() {
        if (version) {
            System.out.println(KafkaVersion.ofClient());
            return;
        }
        var settings = settings();
        validate(settings);
        try (var format = format()) {
            StartupCheck.run(settings);
            if (group == null) {
                settings.get("group.id")
                        .ifPresent(
                                id -> Terminal.notice("Joining group " + id + ", which the setting group.id names."));
            }
            try (var loop = new ReadLoop(this, settings, format)) {
                Shutdown.onSignal(loop::shutdown);
                loop.run();
            }
        }
        if (systestEvents) {
            System.out.println("shutdown_complete");
        }
    }

    private ClientSettings settings() {
        options.addOldNames(oldConfig, oldProperties);
        var settings = options.clientSettings();
        if (group != null) {
            require(
                    settings.get("group.id").orElse(group).equals(group),
                    "--group and the setting group.id name different groups.");
            settings = settings.with("group.id", group);
        } else if (partition != null) { // A look at one partition leaves the group in an application's file alone.
            settings = settings.without("group.id", "group.instance.id");
        }
        if (name != null) {
            settings = settings.with("client.id", name);
        }
        if (isolationLevel != null) {
            settings = settings.with("isolation.level", isolationLevel);
        }
        if (maxMessages > 0 && maxMessages < FEW) { // There is no use in unpacking thousands to print ten.
            settings = settings.withDefaults(Map.of("max.poll.records", "" + maxMessages, "fetch.max.bytes", "262144"));
        }
        return settings.withDefaults(FAST)
                .withDefaults(Map.of(
                        "auto.offset.reset", fromBeginning ? "earliest" : "latest",
                        "client.id",
                                "console-consumer-" + ProcessHandle.current().pid(),
                        "allow.auto.create.topics", "false",
                        "metadata.max.age.ms", "5000", // New partitions and topics are noticed this soon.
                        "enable.metrics.push", "false",
                        "metric.reporters", ""));
    }

    private void validate(ClientSettings settings) {
        require((topic == null) != (include == null), "Name either a --topic or an --include pattern.");
        require(partition == null || topic != null, "--partition needs --topic.");
        require(
                partition == null || settings.get("group.id").isEmpty(),
                "A group chooses its own partitions, so it cannot go with --partition.");
        require(
                offset == null || partition != null,
                "--offset needs --partition: each partition has offsets of its own.");
        require(offset == null || !fromBeginning, "--offset and --from-beginning cannot go together.");
        require(
                offset == null || offset.matches("(?i)earliest|latest|\\d{1,18}"),
                "--offset takes earliest, latest or a number from 0.");
        require(maxMessages >= -1, "--max-messages cannot be negative.");
        require(
                !fromBeginning
                        || settings.get("auto.offset.reset").orElseThrow().equals("earliest"),
                "--from-beginning contradicts the setting auto.offset.reset.");
    }

    private static void require(boolean valid, String rule) {
        LabException.require(valid, rule, "lab consume");
    }

    /** Where to start in --partition: earliest, latest or a number. */
    String start() {
        return requireNonNullElse(offset, fromBeginning ? "earliest" : "latest").toLowerCase(Locale.ROOT);
    }

    private Format format() {
        var flags = new HashMap<>(Map.of("key.deserializer", keyDeserializer, "value.deserializer", valueDeserializer));
        flags.values().removeIf(String::isEmpty);
        var properties = new ToolProperties("--formatter-property", formatterConfig, flags, formatterProperties);
        return formatter.equals(LineFormat.APACHES)
                ? new LineFormat(properties)
                : new PluginFormat(formatter, properties);
    }
}
