package kafkalab.client.cli;

import java.util.Collection;

/** A failure that the lab expects: shown as its cause and its cure, without a stack trace. */
public class LabException extends RuntimeException {
    private final int exitCode;

    public LabException(String cause, String cure) {
        this(cause, cure, 1);
    }

    private LabException(String cause, String cure, int exitCode) {
        super(cause + "\n" + cure);
        this.exitCode = exitCode;
    }

    /** The command line itself is wrong. */
    public static LabException usage(String cause, String cure) {
        return new LabException(cause, cure, 2);
    }

    /** The command's help is the cure. */
    public static LabException misuse(String cause, String command) {
        return usage(cause, "For its options: ./" + command + " --help");
    }

    /** Refuses a command line that breaks the rule. */
    public static void require(boolean valid, String rule, String command) {
        if (!valid) {
            throw misuse(rule, command);
        }
    }

    /** A name that is not one of {@code known}. */
    public static LabException unknown(String kind, String name, Collection<String> known) {
        var suggestion = NearestName.to(name, known).map(near -> " Did you mean " + near + "?");
        return usage(
                "There is no " + kind + " named '" + name + "'." + suggestion.orElse(""),
                Terminal.wrap("Choose from: " + String.join(", ", known), "  "));
    }

    public int exitCode() {
        return exitCode;
    }
}
