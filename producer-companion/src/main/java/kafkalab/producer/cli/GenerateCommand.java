package kafkalab.producer.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.function.LongUnaryOperator;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.ProgressLine;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Table;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.BrokerWatch;
import kafkalab.client.cluster.NewTopicGuard;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.client.time.TimeSpans;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Send test data to a topic.", showDefaultValues = false)
public final class GenerateCommand implements Runnable {
    @Option(names = "--topic", paramLabel = "NAME", description = "Default: testTopic, or orders for that format.")
    private @Nullable String topic;

    @Option(names = "--partitions", paramLabel = "N", description = "For a topic that has to be created. Default: 1.")
    private @Nullable Integer partitions;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "messages (Integer keys, Message_N; the default) or orders (String keys, JSON, headers).")
    private Feed.Format format = Feed.Format.MESSAGES;

    @Option(names = "--count", paramLabel = "N", description = "How many records. Default: 10, or no end with --rate.")
    private @Nullable Long count;

    @Option(names = "--rate", paramLabel = "N", description = "Records a second. Default: as fast as possible.")
    private @Nullable Double rate;

    @Option(
            names = "--keys",
            paramLabel = "KIND",
            description = "spread (partitions take turns; the default), skewed or none.")
    private Feed.Keys keys = Feed.Keys.SPREAD;

    @Option(
            names = "--key-count",
            paramLabel = "N",
            description = "How many different keys; at least one a partition. Default: 1000.")
    private int keyCount = Feed.MESSAGES.keyCount();

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same records. Default: 1.")
    private long seed = Feed.MESSAGES.seed();

    @Option(
            names = "--tombstones",
            paramLabel = "SHARE",
            description = "The share of records with a null value, such as 0.1.")
    private double tombstones;

    @Option(
            names = "--unreadable",
            paramLabel = "SHARE",
            description = "The share with a key that is no Integer (messages) or broken JSON (orders).")
    private double unreadable;

    @Option(
            names = "--past",
            paramLabel = "AGE",
            description = "Spread timestamps from this long ago until now, such as 2h. With no end, all are that old.")
    private String past = "0s";

    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    public static void main(String[] args) {
        Cli.run("lab generate", GenerateCommand::new, args);
    }

    @Override
    public void run() {
        validate();
        var name = requireNonNullElse(topic, format == Feed.Format.ORDERS ? "orders" : "testTopic");
        var clientSettings = options.clientSettings();
        StartupCheck.run(clientSettings);
        var settings = prepareTopic(clientSettings, name);
        try (var generator =
                new Generator(settings, name, new Feed(format, keys, keyCount, seed, tombstones, unreadable))) {
            Shutdown.onSignalEndNormally(generator::shutdown);
            Terminal.notice(
                    "Sending to topic " + name + " on " + clientSettings + "." + (isEndless() ? " Ctrl-C stops." : ""));
            try (var watch = new BrokerWatch(clientSettings);
                    var progress =
                            new ProgressLine(() -> "%,d acknowledged".formatted(generator.acknowledgedTotal()))) {
                generator.send(total(), requireNonNullElse(rate, 0.0), timestamps());
            } finally {
                var table = new Table("partition", "records");
                generator.acknowledgedByPartition().forEach(table::row);
                System.out.println(table.row("total", generator.acknowledgedTotal()));
            }
            if (!isEndless() && generator.acknowledgedTotal() < total()) {
                throw new LabException(
                        "Stopped before all " + total() + " records were sent.", "Those counted above are stored.");
            }
        }
    }

    private void validate() {
        require(count == null || count >= 0, "--count cannot be negative.");
        require(rate == null || rate > 0, "--rate must be more than 0.");
        require(
                partitions == null || (partitions >= 1 && partitions <= 10_000),
                "--partitions must be from 1 to 10000.");
        require(keyCount >= 1 && keyCount <= 10_000_000, "--key-count must be from 1 to 10000000.");
        require(
                tombstones >= 0 && unreadable >= 0 && tombstones + unreadable <= 1,
                "--tombstones and --unreadable are shares from 0 to 1, such as 0.1, and at most 1 together.");
        require(
                tombstones == 0 || keys != Feed.Keys.NONE,
                "A tombstone deletes a key, so it cannot go with --keys none.");
        require(
                TimeSpans.parse(past)
                        .filter(age -> age.toMillis() < System.currentTimeMillis())
                        .isPresent(),
                "--past takes an age such as 90s, 10m, 2h or 7d, back to 1970 at most.");
    }

    private static void require(boolean valid, String rule) {
        LabException.require(valid, rule, "lab generate");
    }

    /** Creates the topic if it is missing, and returns the settings for writing to it. */
    private ClientSettings prepareTopic(ClientSettings clientSettings, String name) {
        try (var admin = clientSettings.admin()) {
            var topics = new Topics(admin);
            int actual = topics.createIfMissing(name, requireNonNullElse(partitions, 1));
            if (partitions != null && partitions != actual) {
                Terminal.notice("Topic " + name + " exists with a partition count of " + actual + ", and keeps it.");
            }
            return clientSettings.withDefaults(NewTopicGuard.settings(admin, topics.partitions(name)));
        }
    }

    private boolean isEndless() {
        return count == null && rate != null;
    }

    private long total() {
        return requireNonNullElse(count, isEndless() ? Long.MAX_VALUE : 10L);
    }

    private LongUnaryOperator timestamps() {
        long age = TimeSpans.parse(past).orElseThrow().toMillis();
        double total = (double) total();
        return index -> System.currentTimeMillis() - (long) (age * (1 - index / total));
    }
}
