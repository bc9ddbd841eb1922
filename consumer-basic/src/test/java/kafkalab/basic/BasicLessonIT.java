package kafkalab.basic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import kafkalab.basic.steps.BasicLesson;
import kafkalab.course.Lab;
import kafkalab.course.Lesson;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import kafkalab.testing.Run;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BasicLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return BasicLesson.lesson();
    }

    @Test
    void aHandlerThatThrowsCommitsNothingThatWasNotHandled(Lab lab) {
        var topic = lab.topic("throws", 1);
        Generator.fill(lab.connection(), topic, Feed.MESSAGES, 10);
        var sample = lab.member(lab.group("sample")).properties();
        var demo = ConsumerDemo.settings();
        demo.putAll(lab.member(lab.group("demo")).with("topic.name", topic).properties());

        Runnable onThisThread = new SampleConsumer(sample, topic, BasicLessonIT::failAtFive);
        assertThatThrownBy(onThisThread::run).hasMessage("five");
        assertThatThrownBy(new ConsumerDemo(demo, BasicLessonIT::failAtFive)::run)
                .hasMessage("five");

        assertThat(lab.groups().committed(lab.group("sample"), topic)).isEmpty();
        assertThat(lab.groups().committed(lab.group("demo"), topic)).isEmpty();
    }

    private static void failAtFive(ConsumerRecord<?, ?> record) {
        if (record.offset() == 5) {
            throw new IllegalStateException("five");
        }
    }

    @Test
    @Tag("tools")
    void thePythonTwinPrintsWhatConsumerDemoPrints(Lab lab, @TempDir Path folder) throws IOException {
        var topic = lab.topic("twin", 1);
        var group = lab.group("python");
        var generator = Generator.orders(lab, topic);
        generator.send("ada", "one");
        generator.send(null, null);
        var file = Files.writeString(
                folder.resolve("consumer.properties"),
                "topic.name=%s\nbootstrap.servers=%s\ngroup.id=%s\nauto.offset.reset=earliest\n"
                        .formatted(topic, lab.connection(), group));

        var python = lab.closeLater(
                new Run(new ProcessBuilder("/usr/bin/python3", "python/consumer_demo.py", file.toString())));
        python.awaitText("offset=1").interrupt().exits(0);

        assertThat(python.out().lines())
                .containsExactly(
                        ConsumerDemo.describe(new ConsumerRecord<>(topic, 0, 0, "ada", "one")),
                        ConsumerDemo.describe(new ConsumerRecord<>(topic, 0, 1, null, null)));
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 2L));
        assertThat(lab.groups().members(group)).isEmpty();
    }
}
