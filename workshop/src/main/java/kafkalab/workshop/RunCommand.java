package kafkalab.workshop;

import java.util.TreeMap;
import kafkalab.client.Cli;
import picocli.CommandLine.Command;

/** {@code lab run} without a name. With one, {@link Main} goes straight to that example's command. */
@Command(description = "Run one example until it ends or Ctrl-C. No name lists them.", customSynopsis = "lab run [EXAMPLE [OPTIONS]]")
final class RunCommand implements Runnable {
    @Override
    public void run() {
        for (var lesson : Course.lessons()) {
            new TreeMap<>(lesson.examples())
                    .forEach((name, command) -> System.out.printf("%-24s %s%n", name, Cli.description(command.get())));
        }
    }
}
