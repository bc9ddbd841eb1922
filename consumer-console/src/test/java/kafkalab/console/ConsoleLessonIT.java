package kafkalab.console;

import kafkalab.course.lesson.Lesson;
import kafkalab.testing.LessonContract;

class ConsoleLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return ConsoleLesson.lesson();
    }
}
