package kafkalab.course.exercise;

import java.util.Optional;
import java.util.regex.Pattern;
import kafkalab.crash.Child;
import org.apache.commons.lang3.StringUtils;

/** Says why the process that runs a learner's class has ended, or must be ended. */
final class LearnerFailure {
    private static final long TOO_MUCH_OUTPUT = 20_000_000;

    private LearnerFailure() {}

    static Optional<String> with(Child child, String className) {
        if (child.printed() > TOO_MUCH_OUTPUT) {
            return Optional.of("Your code prints without end, and was stopped.");
        } else if (!child.hasEnded()) {
            return Optional.empty();
        }
        var line = Pattern.compile("\\((" + Pattern.quote(className) + "\\.java:\\d+)\\)")
                .matcher(child.log());
        return child.failure()
                .map(thrown -> "Your code threw" + (line.find() ? " at " + line.group(1) : "") + ": "
                        + StringUtils.abbreviate(thrown, 400))
                .or(() -> Optional.of(
                        switch (child.exitCode()) {
                            case 0 -> "Your run() returned.";
                            case LearnerCommand.EXITED -> "Your code called System.exit.";
                            default -> "Your process died with exit code " + child.exitCode() + ".";
                        }));
    }
}
