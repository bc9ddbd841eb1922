package kafkalab.workshop;

import java.io.File;
import java.util.List;
import java.util.TreeMap;
import kafkalab.basic.BasicLesson;
import kafkalab.client.cli.LabException;
import kafkalab.commit.CommitLesson;
import kafkalab.console.ConsoleLesson;
import kafkalab.course.command.Example;
import kafkalab.course.command.RunExample;
import kafkalab.course.exercise.Exercise;
import kafkalab.course.lesson.Lesson;
import kafkalab.group.GroupLesson;
import kafkalab.pipeline.PipelineLesson;
import kafkalab.producer.ProducerLesson;
import kafkalab.seek.SeekLesson;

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
        return lessons().stream().flatMap(lesson -> lesson.exercises().stream()).toList();
    }

    static Object example(String name) {
        var examples = new TreeMap<String, Example>();
        lessons().forEach(lesson -> lesson.examples().forEach(example -> examples.put(example.name(), example)));
        var command = examples.get(name);
        if (command == null && new File(name + ".java").isFile()) {
            throw LabException.usage(
                    name + " is not one of the examples.", "For your file: ./lab run " + name + ".java");
        } else if (command == null) {
            throw LabException.unknown("example", name, examples.keySet());
        }
        return RunExample.command(command);
    }
}
