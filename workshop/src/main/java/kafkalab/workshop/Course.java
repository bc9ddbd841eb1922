package kafkalab.workshop;

import java.io.File;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafkalab.basic.exercises.BasicExercises;
import kafkalab.basic.steps.BasicLesson;
import kafkalab.client.LabException;
import kafkalab.commit.exercises.CommitExercises;
import kafkalab.commit.steps.CommitLesson;
import kafkalab.console.steps.ConsoleLesson;
import kafkalab.course.Lesson;
import kafkalab.course.command.ExampleCommand;
import kafkalab.course.exercise.Exercise;
import kafkalab.group.exercises.GroupExercises;
import kafkalab.group.steps.GroupLesson;
import kafkalab.pipeline.exercises.PipelineExercises;
import kafkalab.pipeline.steps.PipelineLesson;
import kafkalab.producer.steps.ProducerLesson;
import kafkalab.seek.exercises.SeekExercises;
import kafkalab.seek.steps.SeekLesson;

/** The lessons, in order. */
final class Course {
    private Course() {}

    static List<Lesson> lessons() {
        return List.of(
                ProducerLesson.lesson(),
                BasicLesson.lesson(),
                GroupLesson.lesson(),
                CommitLesson.lesson(),
                SeekLesson.lesson(),
                ConsoleLesson.lesson(),
                PipelineLesson.lesson());
    }

    static List<Exercise> exercises() {
        return Stream.of(
                        BasicExercises.all(),
                        GroupExercises.all(),
                        CommitExercises.all(),
                        SeekExercises.all(),
                        PipelineExercises.all())
                .flatMap(List::stream)
                .toList();
    }

    static ExampleCommand example(String name) {
        var examples = new TreeMap<String, Supplier<ExampleCommand>>();
        lessons().forEach(lesson -> examples.putAll(lesson.examples()));
        var command = examples.get(name);
        if (command == null && new File(name + ".java").isFile()) {
            throw LabException.usage(
                    name + " is not one of the examples.", "For your file: ./lab run " + name + ".java");
        } else if (command == null) {
            throw LabException.unknown("example", name, examples.keySet());
        }
        return command.get();
    }
}
