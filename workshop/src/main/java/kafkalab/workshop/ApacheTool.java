package kafkalab.workshop;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Stdout;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.settings.ConnectionOptions;
import org.apache.kafka.tools.TopicCommand;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Unmatched;

/** One of Apache's own tools, behind the lab's connection options and start-up check. */
abstract class ApacheTool implements Callable<Integer>, Cli.OwnHelp {
    @Mixin
    private ConnectionOptions options = new ConnectionOptions();

    @CommandLine.Spec
    private CommandSpec spec = CommandSpec.create();

    @Unmatched
    private List<String> toolArguments = new ArrayList<>();

    @Command(description = "Apache's kafka-topics: --list, --describe, --create, --alter, --delete.")
    static final class Topics extends ApacheTool {
        @Override
        void callMain(String[] args) {
            TopicCommand.main(args);
        }
    }

    @Command(description = "Apache's kafka-consumer-groups: --list, --describe, --reset-offsets, --delete.")
    static final class Groups extends ApacheTool {
        @Override
        void callMain(String[] args) {
            ConsumerGroupCommand.main(args);
        }
    }

    abstract void callMain(String[] args);

    @Override
    public Integer call() throws IOException {
        var help = ToolRun.of(this::callMain, List.of("--help")).messages();
        if (toolArguments.isEmpty() || toolArguments.contains("-h") || toolArguments.contains("--help")) {
            System.out.println(help.replace("REQUIRED: The Kafka server", "Optional: the Kafka server"));
            return 0;
        }
        refuseUnknownFlags(help);
        var arguments = new ArrayList<>(toolArguments);
        if (!arguments.contains("--version")) {
            var settings = options.clientSettings();
            StartupCheck.run(settings);
            // The tools take settings only from a file. This one is private to the user, and goes at exit.
            var file = TempFiles.folder("tool").resolve("client.properties");
            try (var out = Files.newOutputStream(file)) {
                settings.properties().store(out, null);
            }
            arguments.addAll(List.of("--bootstrap-server", settings.address(), "--command-config", file.toString()));
        }
        var run = ToolRun.of(this::callMain, arguments);
        if (run.usageError().isPresent()) {
            throw LabException.misuse(run.usageError().get(), spec.name());
        }
        run.messages().lines().forEach(Terminal::notice);
        try {
            run.results().lines().forEach(Terminal::print);
        } catch (Stdout.Closed enough) {
            // The tool has done its work, and the exit code still says how that went.
        }
        return run.failed() ? 1 : 0;
    }

    private void refuseUnknownFlags(String help) {
        var flags = new ArrayList<>(List.of("--command-property"));
        Pattern.compile("(?m)^--[a-z-]+").matcher(help).results().forEach(flag -> flags.add(flag.group()));
        for (var word : toolArguments) {
            if (word.matches("(--|[\u2010-\u2015]).*") && !flags.contains(word.replaceAll("=.*", ""))) {
                throw Cli.strayWord(spec.name(), word, flags);
            }
        }
    }
}
