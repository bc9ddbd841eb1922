package kafkalab.client.cli;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a picocli command with the lab's manners: short errors, quiet logs, exit codes 0, 1 and 2. */
public final class Cli {
    /** Flags that older tutorials use, and what took their place. */
    private static final Map<String, String> REMOVED = Map.of(
            "--zookeeper", "--bootstrap-server",
            "--broker-list", "--bootstrap-server",
            "--new-consumer", "--bootstrap-server",
            "--whitelist", "--include",
            "--blacklist", "--include");

    /** A command that passes --help and --verbose on to a program of someone else's. */
    public interface OwnHelp {}

    private Cli() {}

    public static void run(String name, Supplier<?> command, String... args) {
        run(name, Logs.OFF, command, args);
    }

    /** Runs the command and ends the process. Nothing may log before the command is made, or while it is. */
    public static void run(String name, Logs logs, Supplier<?> command, String... args) {
        int exitCode;
        try {
            refuseGarbled(name + String.join(" ", args));
            exitCode = execute(name, logs, command.get(), args);
        } catch (RuntimeException | Error e) {
            exitCode = report(e, false);
        }
        if (exitCode == 0) {
            exitCode =
                    Stdout.failure().map(unwritten -> report(unwritten, false)).orElse(0);
        }
        Shutdown.exit(exitCode);
    }

    /** Java puts U+FFFD for bytes that it cannot decode, and a group of that name would be a new one. */
    private static void refuseGarbled(String commandLine) {
        if (commandLine.indexOf('\uFFFD') >= 0) {
            throw LabException.usage(
                    "The command line has letters that are not " + System.getProperty("native.encoding")
                            + ", the encoding of this locale.",
                    "Set the terminal to UTF-8, and LC_ALL to a UTF-8 locale from `locale -a`, such as C.UTF-8.");
        }
    }

    private static int execute(String name, Logs logs, Object command, String[] args) {
        boolean verbose = Stream.of(args).takeWhile(word -> !word.equals("--")).anyMatch("--verbose"::equals)
                && !(command instanceof OwnHelp);
        (verbose ? Logs.VERBOSE : logs).start();
        var warmUp = WarmUp.start();
        return commandLine(name, command)
                .setExecutionStrategy(parsed -> {
                    warmUp.join();
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setParameterExceptionHandler((e, unused) -> report(misuse(e), false))
                .setExecutionExceptionHandler((e, unused, parsed) -> report(e, verbose))
                .execute(args);
    }

    public static String description(Object command) {
        return String.join(" ", command.getClass().getAnnotation(Command.class).description());
    }

    public static CommandLine commandLine(String name, Object command) {
        var line = new CommandLine(command).setCommandName(name);
        if (!(command instanceof OwnHelp)) {
            line.getCommandSpec()
                    .addOption(OptionSpec.builder("--verbose")
                            .description("Show Kafka's own logs, and stack traces.")
                            .build())
                    .addOption(OptionSpec.builder("-h", "--help")
                            .usageHelp(true)
                            .description("Show this help.")
                            .build());
        }
        line.getCommandSpec()
                .usageMessage()
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .width(Terminal.WIDTH)
                .longOptionsMaxWidth(28);
        return line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    }

    private static LabException misuse(ParameterException e) {
        var command = e.getCommandLine().getCommandSpec();
        if (e instanceof UnmatchedArgumentException unmatched) {
            var flags = command.options().stream()
                    .filter(option -> !option.hidden())
                    .map(OptionSpec::longestName)
                    .toList();
            return strayWord(command.name(), unmatched.getUnmatched().get(0), flags);
        }
        return LabException.misuse(String.valueOf(e.getMessage()), command.name());
    }

    /** What to say about a word on the command line that is none of {@code flags}. */
    public static LabException strayWord(String command, String word, List<String> flags) {
        // Word processors turn "--" into a dash that looks almost the same.
        boolean pasted = word.matches("[\u2010-\u2015\u2212].*");
        if (!pasted && !word.startsWith("-")) {
            return LabException.misuse(
                    "The word '" + word.replaceAll("=.*", "=...") + "' belongs to no option."
                            + (flags.contains("--topic") ? " If it is the topic, put --topic before it." : ""),
                    command);
        }
        var successor = REMOVED.get(word.replaceAll("=.*", ""));
        if (successor != null && flags.contains(successor)) {
            return LabException.usage(
                    "Kafka has removed " + word.replaceAll("=.*", "") + ".", "Use " + successor + " instead.");
        }
        var near = NearestName.to(word.replaceAll("^\\W+|=.*", ""), flags);
        return LabException.misuse(
                "There is no option " + word.replaceAll("=.*", "") + "."
                        + (pasted ? " It starts with a typographic dash." : "")
                        + near.map(flag -> " Did you mean " + flag + "?").orElse(""),
                command);
    }

    private static int report(Throwable failure, boolean verbose) {
        if (Shutdown.signalled() && Failures.isInterruption(failure)) {
            return 1;
        }
        var expected = Failures.explain(failure);
        if (expected.filter(Stdout.Closed.class::isInstance).isPresent()) {
            return 0;
        }
        if (verbose || expected.isEmpty()) {
            failure.printStackTrace();
        }
        expected.ifPresent(e -> Terminal.notice(String.valueOf(e.getMessage())));
        return expected.map(LabException::exitCode).orElse(1);
    }
}
