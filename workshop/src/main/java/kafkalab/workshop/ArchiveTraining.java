package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.concurrent.Callable;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.Logs;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.course.Protocol;
import kafkalab.course.lesson.LessonCommand;
import kafkalab.producer.cli.GenerateCommand;
import kafkalab.tools.consume.ConsumeCommand;
import kafkalab.tools.produce.ProduceCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * Touches what a typical command touches, so that the JVM can list the classes for the launcher's
 * class-data archive. Its output goes to a log that nobody reads.
 */
public final class ArchiveTraining {
    private ArchiveTraining() {}

    public static void main(String[] args) {
        Cli.run("rehearsal", Logs.EXAMPLES, () -> new Play(), "--command-property", "client.id=rehearsal");
    }

    @Command
    private static final class Play implements Callable<Integer> {
        @Mixin
        private ConnectionOptions options = new ConnectionOptions();

        @Override
        public Integer call() {
            var broker = Cluster.throwaway(1, Tuning::quick)
                    .clientSettings()
                    .with(options.settings())
                    .address();
            for (var protocol : Protocol.values()) {
                Cli.commandLine("lesson", new LessonCommand(Course.lessons()))
                        .execute(
                                "basic",
                                "first-consumer",
                                "--bootstrap-server",
                                broker,
                                "--protocol",
                                protocol.toString());
            }
            Cli.commandLine("generate", new GenerateCommand()).execute("--bootstrap-server", broker);
            Cli.commandLine("topics", new ApacheTool.Topics()).execute("--describe", "--bootstrap-server", broker);
            for (var codec : List.of("none", "lz4", "zstd")) {
                System.setIn(new ByteArrayInputStream("a line\n".getBytes(UTF_8)));
                Cli.commandLine("produce", new ProduceCommand())
                        .execute("--topic", "testTopic", "--compression-codec", codec, "--bootstrap-server", broker);
            }
            Cli.commandLine("consume", new ConsumeCommand())
                    .execute("--topic", "testTopic", "--from-beginning", "--exit-at-end", "--bootstrap-server", broker);
            return 0;
        }
    }
}
