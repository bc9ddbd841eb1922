package kafkalab.pipeline.cli;

import static java.util.Objects.requireNonNullElse;

import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The topic that an example writes to. */
final class OutputOption {
    @Option(
            names = "--output",
            paramLabel = "NAME",
            description = "The topic to write to. Default: named after the one that is read.")
    private @Nullable String output;

    private final String suffix;

    OutputOption(String suffix) {
        this.suffix = suffix;
    }

    String of(String input) {
        return requireNonNullElse(output, input + suffix);
    }

    void create(ClientSettings cluster, String input) {
        try (var admin = cluster.admin()) {
            new Topics(admin).createIfMissing(of(input), 1);
        }
        Terminal.notice("Writing to topic " + of(input) + ".");
    }
}
