package kafkalab.crash;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.launcher.Jvm;
import kafkalab.launcher.UserOptions;

/** The command line for another JVM with the lab's classes, made to start quickly and leave no files behind. */
public final class ChildJvm {
    private ChildJvm() {}

    public static Process start(Class<?> main, List<String> arguments, UnaryOperator<ProcessBuilder> redirections) {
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
        try {
            Jvm.writeOptions(folder.resolve("jvm.args"), options);
            var line = new ArrayList<>(List.of(Jvm.tool("java")));
            labs.ifPresent(file -> line.add("@" + file));
            line.addAll(List.of("@" + folder.resolve("jvm.args"), main.getName()));
            line.addAll(arguments);
            var process = redirections.apply(new ProcessBuilder(line)).start();
            Shutdown.atExit(process.toHandle()::destroyForcibly);
            return process;
        } catch (IOException e) {
            throw new LabException("Cannot start a second JVM: " + e.getMessage(), "Free some memory, and try again.");
        }
    }
}
