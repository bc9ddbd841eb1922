package kafkalab.workshop;

import picocli.CommandLine.Command;

/** {@code lab run} without a name. With one, {@link Main} goes straight to that example's command. */
@Command(
        description = "Run an example, or a Java file of your own. No name lists the examples.",
        customSynopsis = "lab run [EXAMPLE [OPTIONS] | FILE.java]")
final class RunCommand implements Runnable {
    @Override
    public void run() {
        Lessons.sayWhichAreLeftOut();
        for (var lesson : Course.lessons()) {
            lesson.examples()
                    .forEach(example -> System.out.printf("%-24s %s%n", example.name(), example.description()));
        }
    }
}
