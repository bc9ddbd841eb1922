package kafkalab.course.lesson;

import java.util.List;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.LabException;
import kafkalab.course.Step;
import kafkalab.course.command.Example;
import kafkalab.course.exercise.Exercise;

/** A lesson: its steps and exercises in the order of its page, and its examples. */
public record Lesson(
        int number, String name, String title, List<Step> steps, List<Exercise> exercises, List<Example> examples) {
    public Step step(String stepName) {
        return steps.stream()
                .filter(step -> step.name().equals(stepName))
                .findFirst()
                .orElseThrow(() -> LabException.unknown(
                        "step", stepName, steps.stream().map(Step::name).toList()));
    }

    /** What a lesson's {@code main} calls. */
    public void run(String... args) {
        Cli.run("lab lesson " + name, () -> new LessonCommand(List.of(this)), args);
    }
}
