package kafkalab.seek;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import kafkalab.course.Lab;
import kafkalab.course.Lesson;
import kafkalab.seek.steps.SeekLesson;
import kafkalab.testing.LessonContract;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class SeekLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return SeekLesson.lesson();
    }

    @Test
    void aSnapshotOfAnEmptyTopicEndsAndOneOfAMissingTopicThrows(Lab lab) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        new SnapshotReader(lab.connection().properties(), lab.topic("empty", 3), records::add).run();
        assertThat(records).isEmpty();
        assertThatThrownBy(new SnapshotReader(lab.connection().properties(), "no-such-topic", records::add)::run)
                .hasMessageContaining("no-such-topic");
    }
}
