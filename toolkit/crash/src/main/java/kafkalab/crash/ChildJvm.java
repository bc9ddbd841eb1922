package kafkalab.crash;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.LabException;
import kafkalab.crash.process.ProcessTree;
import kafkalab.launcher.Jvm;
import kafkalab.launcher.UserOptions;

/** The command line for another JVM with the lab's classes, made to start quickly and leave no files behind. */
public final class ChildJvm {
    private ChildJvm() {}

    public static ProcessTree start(Class<?> main, List<String> arguments, UnaryOperator<ProcessBuilder> redirections) {
        try {
            return new ProcessTree(redirections.apply(new ProcessBuilder(command(main, arguments))));
        } catch (IOException e) {
            throw new LabException("Cannot start a second JVM: " + e.getMessage(), "Free some memory, and try again.");
        }
    }

    public static List<String> command(Class<?> main, List<String> arguments) throws IOException {
        var folder = TempFiles.folder("child");
        // The lab script's own options bring its class-data archive, which halves the start-up.
        var labs = Optional.ofNullable(System.getProperty("lab.options"));
        var options = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + folder));
        options.addAll(UserOptions.collector());
        options.addAll(UserOptions.heap("-Xmx256m", "-Xms48m", "-Xmn24m"));
        options.addAll(List.of("-cp", System.getProperty("java.class.path")));
        Jvm.writeOptions(folder.resolve("jvm.args"), options);
        var line = new ArrayList<>(List.of(Jvm.tool("java")));
        labs.ifPresent(file -> line.add("@" + file));
        line.addAll(List.of("@" + folder.resolve("jvm.args"), main.getName()));
        line.addAll(arguments);
        return line;
    }
}
