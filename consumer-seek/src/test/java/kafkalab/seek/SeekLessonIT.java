package kafkalab.seek;

import kafkalab.course.lesson.Lesson;
import kafkalab.testing.LessonContract;

class SeekLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return SeekLesson.lesson();
    }
}
