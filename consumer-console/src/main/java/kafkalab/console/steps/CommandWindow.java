package kafkalab.console.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.Shell;
import kafkalab.course.Lab;
import kafkalab.crash.ChildJvm;
import kafkalab.crash.process.ProcessTree;
import kafkalab.tools.consume.ConsumeCommand;
import kafkalab.tools.produce.ProduceCommand;
import org.apache.commons.io.FileUtils;
import org.apache.commons.text.WordUtils;

/** One real command in a process of its own, as if in another terminal. It prints as what that terminal would show. */
final class CommandWindow implements AutoCloseable {
    private static final int WIDTH = 92;

    private final Lab lab;
    private final String typed;
    private final Path folder = TempFiles.folder("window");
    private final ProcessTree tree;
    private final Process process;

    private CommandWindow(Lab lab, Class<?> main, String tool, String options, List<String> input) throws IOException {
        this.lab = lab;
        typed = "./lab " + tool + " " + options;
        var settings = lab.member("unused").without("group.id", "fetch.max.wait.ms");
        try (var file = Files.newOutputStream(folder.resolve("settings"))) {
            settings.properties().store(file, null);
        }
        var arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of("--command-config", folder.resolve("settings").toString()));
        var stdin = Files.write(folder.resolve("in"), input);
        tree = ChildJvm.start(
                main,
                arguments,
                command -> command.redirectInput(stdin.toFile())
                        .redirectOutput(folder.resolve("out").toFile())
                        .redirectError(folder.resolve("err").toFile()));
        process = tree.root();
    }

    static CommandWindow consume(Lab lab, String options) throws IOException {
        return lab.closeLater(new CommandWindow(lab, ConsumeCommand.class, "consume", options, List.of()));
    }

    /** Returns when the lines are stored. */
    static CommandWindow produce(Lab lab, String options, String... lines) throws IOException {
        return lab.closeLater(new CommandWindow(lab, ProduceCommand.class, "produce", options, List.of(lines)))
                .awaitEnd();
    }

    CommandWindow awaitEnd() {
        lab.await(
                "`" + typed + "` to end well",
                () -> (process.isAlive() ? "running" : process.exitValue()) + " " + lines("err"),
                end -> end.startsWith("0 "));
        return this;
    }

    CommandWindow awaitNotice(String text) {
        lab.await("the notice: " + text, () -> lines("err").toString(), notices -> notices.contains(text));
        return this;
    }

    List<String> printed() {
        return lines("out");
    }

    private List<String> lines(String file) {
        try {
            return new String(Files.readAllBytes(folder.resolve(file)), UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        var notices = lines("err").stream()
                .filter(line -> !line.matches("Processed a total.*|(NOTE: )?Picked up \\w+_OPTIONS.*"))
                .map(line -> line.replaceAll(" --command-config .*", "")) // The step's own file, as in what is typed.
                .flatMap(line -> (line.startsWith(Shell.USERS.spelled("  ./lab "))
                                ? wrapCommand(line)
                                : WordUtils.wrap(line, WIDTH, "\n", false))
                        .lines())
                .map(line -> "# " + line);
        return Stream.of(
                        Stream.of("$ " + wrapCommand(typed)),
                        lines("in").stream().map(line -> ">" + line),
                        notices,
                        printed().stream())
                .flatMap(lines -> lines)
                .collect(joining("\n"));
    }

    private static String wrapCommand(String command) {
        return WordUtils.wrap(command.strip(), WIDTH, " \\\n    ", false, " (?=--)");
    }

    @Override
    public void close() {
        tree.close();
        FileUtils.deleteQuietly(folder.toFile());
    }
}
