package kafkalab.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import kafkalab.course.Lab;
import kafkalab.course.lesson.Lesson;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import kafkalab.testing.OldInterceptor;
import org.junit.jupiter.api.Test;

class GroupLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return GroupLesson.lesson();
    }

    @Test
    void aHandlerThatThrowsLeavesItsBatchUncommittedWhateverTheOverrides(Lab lab) {
        var topic = lab.topic("throws", 1);
        var group = lab.group("throws");
        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, 30);
        var member = new GroupMember(
                OldInterceptor.addTo(lab.member(group))
                        .with("max.poll.records", 10)
                        .with("enable.auto.commit", true)
                        .properties(),
                topic,
                record -> assertThat(record.offset()).isNotEqualTo(25),
                change -> {});

        assertThatThrownBy(member::run).isInstanceOf(AssertionError.class);
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 20L));
    }
}
