package kafkalab.producer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.client.cluster.NewTopicGuard;
import kafkalab.course.Lab;
import kafkalab.course.lesson.Lesson;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.Test;

class ProducerLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return ProducerLesson.lesson();
    }

    @Test
    void spreadKeysReachEveryPartitionEvenly(Lab lab) {
        var topic = lab.topic("spread", 7);
        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, 21);
        assertThat(lab.topics().offsets(topic, OffsetSpec.latest()).values())
                .hasSize(7)
                .containsOnly(3L);
    }

    @Test
    void requestsGoOneAtATimeOnlyWhileAPartitionIsNotServed(Lab lab) {
        var topic = lab.topic("guard", 1);
        var served = new TopicPartition(topic, 0);
        var oneAtATime = Map.of("max.in.flight.requests.per.connection", "1");

        lab.await(
                "no limit",
                () -> NewTopicGuard.settings(lab.admin(), List.of(served)).isEmpty());
        assertThat(NewTopicGuard.settings(lab.admin(), List.of())).isEqualTo(oneAtATime);
        assertThat(NewTopicGuard.settings(lab.admin(), List.of(served, new TopicPartition(topic, 1))))
                .isEqualTo(oneAtATime);
    }

    @Test
    void sampleProducerThrowsWhenARecordIsRefused(Lab lab) {
        var topic = lab.topic("tiny", 1, Map.of("max.message.bytes", "10"));
        var acks = new ArrayList<SampleProducer.Ack>();
        assertThatThrownBy(new SampleProducer(lab.clientSettings().properties(), topic, 1, acks::add)::run)
                .hasCauseInstanceOf(RecordTooLargeException.class);
        assertThat(acks).isEmpty();
    }
}
