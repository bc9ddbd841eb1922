package kafkalab.console;

import java.util.List;
import kafkalab.console.steps.KeysStep;
import kafkalab.console.steps.OnePartitionStep;
import kafkalab.console.steps.SpeedStep;
import kafkalab.console.steps.TailStep;
import kafkalab.console.steps.TwoTerminalsStep;
import kafkalab.course.Step;
import kafkalab.course.lesson.Lesson;

/** Lesson 5. Run it from here, or with {@code ./lab lesson console}. */
public final class ConsoleLesson {
    private ConsoleLesson() {}

    public static void main(String[] args) {
        lesson().run(args);
    }

    public static Lesson lesson() {
        return new Lesson(
                5,
                "console",
                "The console tools",
                List.of(
                        new Step("tail", "Does --from-beginning always start at the beginning?", TailStep::run),
                        new Step(
                                "two-terminals",
                                "Two console consumers read one topic. Does each get everything?",
                                TwoTerminalsStep::run),
                        new Step(
                                "keys",
                                "You send key:value. What does the consumer print between the two?",
                                KeysStep::run),
                        new Step("one-partition", "How do you look at one particular record?", OnePartitionStep::run),
                        new Step("speed", "Which settings make a consumer fast?", SpeedStep::run)),
                List.of(),
                List.of());
    }
}
