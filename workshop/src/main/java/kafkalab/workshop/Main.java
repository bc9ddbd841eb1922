package kafkalab.workshop;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Logs;
import kafkalab.course.lesson.LessonCommand;
import kafkalab.producer.cli.GenerateCommand;
import kafkalab.tools.consume.ConsumeCommand;
import kafkalab.tools.produce.ProduceCommand;
import kafkalab.workshop.dashboard.DashboardCommand;
import kafkalab.workshop.exercise.CheckCommand;
import kafkalab.workshop.exercise.HelpCommands;
import kafkalab.workshop.why.WhyCommand;

/** The {@code lab} command. It builds only the command that was asked for, which keeps start-up short. */
public final class Main {
    static final Map<String, Supplier<?>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("lesson", () -> new LessonCommand(Course.lessons()));
        COMMANDS.put("run", RunCommand::new);
        COMMANDS.put("check", () -> new CheckCommand(Course.exercises()));
        COMMANDS.put("hint", () -> new HelpCommands.Hint(Course.exercises()));
        COMMANDS.put("solution", () -> new HelpCommands.Solution(Course.exercises()));
        COMMANDS.put("reset", () -> new HelpCommands.Reset(Course.exercises()));
        COMMANDS.put("broker", BrokerCommand::new);
        COMMANDS.put("generate", GenerateCommand::new);
        COMMANDS.put("produce", ProduceCommand::new);
        COMMANDS.put("consume", ConsumeCommand::new);
        COMMANDS.put("dashboard", DashboardCommand::new);
        COMMANDS.put("why", WhyCommand::new);
        COMMANDS.put("doctor", DoctorCommand::new);
        COMMANDS.put("topics", ApacheTool.Topics::new);
        COMMANDS.put("groups", ApacheTool.Groups::new);
    }

    private Main() {}

    public static void main(String[] args) {
        var name = args.length == 0 ? "help" : args[0];
        var rest = Arrays.copyOfRange(args, Math.min(1, args.length), args.length);
        if (List.of("help", "--help", "-h").contains(name) && rest.length == 0) {
            help();
        } else if (name.equals("help")) {
            main(new String[] {rest[0], "--help"});
        } else if (name.equals("run") && rest.length > 0 && !rest[0].startsWith("-")) {
            run(rest[0], Arrays.copyOfRange(rest, 1, rest.length));
        } else {
            Cli.run("lab " + name, () -> command(name), rest);
        }
    }

    private static void run(String program, String[] args) {
        if (program.endsWith(".java")) {
            Cli.run("lab run " + program, Logs.WARNINGS, () -> new OwnProgram(Path.of(program)), args);
        } else {
            Cli.run("lab run " + program, Logs.EXAMPLES, () -> Course.example(program), args);
        }
    }

    static Object command(String name) {
        var command = COMMANDS.get(name);
        if (command == null) {
            throw LabException.unknown("command", name, COMMANDS.keySet());
        }
        return command.get();
    }

    private static void help() {
        System.out.println("Kafka Consumer Lab. Start with: ./lab lesson basic\n");
        COMMANDS.forEach(
                (name, command) -> System.out.printf("  lab %-10s %s%n", name, Cli.description(command.get())));
        System.out.println("\nEach command explains itself with --help.");
    }
}
