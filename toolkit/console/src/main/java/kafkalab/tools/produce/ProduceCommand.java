package kafkalab.tools.produce;

import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Plugins;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.tools.KafkaVersion;
import kafkalab.tools.ToolProperties;
import org.apache.kafka.tools.api.RecordReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options of kafka-console-producer.sh, and --encoding. */
@Command(
        description = "Send each line of stdin as a record, as kafka-console-producer.sh does.",
        modelTransformer = ProduceCommand.SettingFlags.class)
public final class ProduceCommand implements Runnable {
    private static final String APACHES_READER = "org.apache.kafka.tools.LineMessageReader";

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic to write to.")
    private @Nullable String topic;

    @Option(
            names = {"--reader-property", "--property"},
            paramLabel = "K=V",
            description = {
                "true or false: parse.key, parse.headers, ignore.error.",
                "Text: key.separator, headers.delimiter, headers.separator, headers.key.separator, null.marker."
            })
    private List<String> readerProperties = new ArrayList<>();

    @Option(names = "--reader-config", paramLabel = "FILE", description = "A file of such properties.")
    private @Nullable Path readerConfig;

    @Option(names = "--line-reader", paramLabel = "CLASS", description = "Another RecordReader, from CLASSPATH.")
    private String lineReader = APACHES_READER;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Of input without a byte-order mark. Default: UTF-8. Records are stored as UTF-8.")
    private @Nullable Charset encoding;

    @Option(names = "--sync", description = "Wait for each record's acknowledgement before sending the next.")
    private boolean sync;

    @Option(names = "--version", description = "Show Kafka's version.")
    private boolean version;

    @Option(names = "--producer-property", hidden = true)
    private List<String> oldProperties = new ArrayList<>();

    @Option(names = "--producer.config", hidden = true)
    private @Nullable Path oldConfig;

    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    @CommandLine.Spec
    private CommandSpec spec = CommandSpec.create();

    /** Each of these flags is another name for a setting, and beats it. A later one beats an earlier one. */
    private static final List<String> FLAGS = List.of(
            "--compression-codec compression.type",
            "--batch-size batch.size",
            "--max-partition-memory-bytes batch.size",
            "--max-memory-bytes buffer.memory",
            "--timeout linger.ms",
            "--request-required-acks acks",
            "--request-timeout-ms request.timeout.ms",
            "--message-send-max-retries retries",
            "--retry-backoff-ms retry.backoff.ms",
            "--metadata-expiry-ms metadata.max.age.ms",
            "--max-block-ms max.block.ms",
            "--socket-buffer-size send.buffer.bytes");

    public static final class SettingFlags implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            for (var line : FLAGS) {
                var flag = OptionSpec.builder(line.split(" ")[0])
                        .type(String.class)
                        .paramLabel("VALUE")
                        .description("Sets " + line.split(" ")[1] + ".");
                command.addOption(
                        (line.startsWith("--compression") ? flag.arity("0..1").fallbackValue("gzip") : flag).build());
            }
            return command;
        }
    }

    public static void main(String[] args) {
        Cli.run("lab produce", ProduceCommand::new, args);
    }

    @Override
    public void run() {
        if (version) {
            System.out.println(KafkaVersion.ofClient());
            return;
        }
        LabException.require(topic != null, "Name the topic with --topic.", "lab produce");
        var properties = new ToolProperties(
                "--reader-property", readerConfig, Map.of("topic", requireNonNull(topic)), readerProperties);
        var target = properties.text("topic").orElseThrow();
        var settings = settings();
        var source = source(properties, target, settings);

        StartupCheck.run(settings);
        new SendLoop(ProducerSettings.tuned(settings, target, sync), source, sync).run();
    }

    private ClientSettings settings() {
        options.addOldNames(oldConfig, oldProperties);
        var settings = options.clientSettings();
        for (var line : FLAGS) {
            String value = spec.findOption(line.split(" ")[0]).getValue();
            settings = value == null ? settings : settings.with(line.split(" ")[1], value);
        }
        return settings;
    }

    private RecordSource source(ToolProperties properties, String target, ClientSettings settings) {
        if (lineReader.equals(APACHES_READER)) {
            var limit = settings.get("max.request.size").orElse("1048576").strip();
            LabException.require(
                    limit.matches("\\d{1,9}"), "max.request.size must be a number of bytes.", "lab produce");
            return new LineSource(
                    new LineParser(target, properties), Optional.ofNullable(encoding), Integer.parseInt(limit));
        }
        var reader = Plugins.create(lineReader, RecordReader.class, List.of(APACHES_READER));
        reader.configure(properties.below(""));
        return sink -> {
            try (reader) {
                var number = new AtomicLong();
                reader.readRecords(System.in).forEachRemaining(record -> sink.accept(record, number.incrementAndGet()));
            }
        };
    }
}
