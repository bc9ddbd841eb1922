package kafkalab.workshop;

import java.util.ArrayList;
import java.util.List;
import kafkalab.testing.Project;
import kafkalab.testing.Run;

/** The lab as it is used from a shell. */
final class Shell {
    private Shell() {}

    /** Pastes the one command that the message offers. */
    static Run paste(String message) {
        var commands = message.lines()
                .filter(line -> line.strip().startsWith("./lab "))
                .toList();
        if (commands.size() != 1) {
            throw new AssertionError("Not exactly one command in:\n" + message);
        }
        return new Run(new ProcessBuilder("sh", "-c", commands.get(0)).directory(Project.HOME.toFile()));
    }

    /** Starts the command only when its pipe has lost its reader, as after {@code | head}. */
    static Run intoClosedPipe(ProcessBuilder command) {
        var script = "{ trap '' PIPE; while echo 2>/dev/null; do :; done; \"$@\"; } | true";
        var words = new ArrayList<>(List.of("bash", "-o", "pipefail", "-c", script, "bash"));
        words.addAll(command.command());
        return new Run(new ProcessBuilder(words));
    }
}
