package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import kafkalab.commit.cli.OrderBook;
import kafkalab.commit.steps.CommitLesson;
import kafkalab.course.Lab;
import kafkalab.course.Lesson;
import kafkalab.course.Protocol;
import kafkalab.course.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommitLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return CommitLesson.lesson();
    }

    private static String filled(Lab lab) {
        var topic = lab.topic("orders", 1);
        Generator.fill(lab.connection(), topic, Feed.ORDERS, 20);
        return topic;
    }

    @ParameterizedTest
    @EnumSource
    void atLeastOnceCommitsUpToTheRecordThatThrows(Protocol protocol, Lab lab) {
        var topic = filled(lab);
        var example = new AtLeastOnceConsumer(
                lab.member(lab.group("g"), protocol).properties(),
                topic,
                record -> assertThat(record.offset()).isNotEqualTo(7));
        assertThatThrownBy(example::run).isInstanceOf(AssertionError.class);
        assertThat(lab.groups().committed(lab.group("g"), topic)).isEqualTo(Map.of(0, 7L));
    }

    @ParameterizedTest
    @EnumSource
    void atLeastOnceStopsInTheMiddleOfABatchAndCommitsWhatIsDone(Protocol protocol, Lab lab) {
        var topic = filled(lab);
        var self = new AtomicReference<AtLeastOnceConsumer>();
        self.set(new AtLeastOnceConsumer(lab.member(lab.group("g"), protocol).properties(), topic, record -> {
            if (record.offset() == 7) {
                self.get().shutdown();
            }
        }));
        self.get().run();
        assertThat(lab.groups().committed(lab.group("g"), topic)).isEqualTo(Map.of(0, 8L));
    }

    @ParameterizedTest
    @EnumSource
    void asyncAndPeriodicCommitOnlyWholeBatchesBeforeAFailure(Protocol protocol, Lab lab) {
        var topic = filled(lab);
        Consumer<ConsumerRecord<String, String>> handler =
                record -> assertThat(record.offset()).isNotEqualTo(15);
        Function<String, Properties> settings = group -> lab.member(lab.group(group), protocol)
                .with("max.poll.records", 10)
                .properties();

        assertThatThrownBy(new AsyncCommitConsumer(settings.apply("async"), topic, handler)::run)
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(new PeriodicCommitConsumer(settings.apply("periodic"), topic, handler)::run)
                .isInstanceOf(AssertionError.class);

        assertThat(lab.groups().committed(lab.group("async"), topic)).isEqualTo(Map.of(0, 10L));
        assertThat(lab.groups().committed(lab.group("periodic"), topic)).isEqualTo(Map.of(0, 10L));
    }

    @ParameterizedTest
    @EnumSource
    void atLeastOnceGoesOnAfterItsCommitIsRefused(Protocol protocol, Lab lab) {
        var topic = filled(lab);
        var group = lab.group("g");
        var gate = lab.gate();
        var slow = new AtLeastOnceConsumer(
                lab.member(group, protocol).with("max.poll.interval.ms", 1000).properties(),
                topic,
                record -> gate.pass());
        lab.start(slow, slow::shutdown);
        lab.await(
                "the eviction",
                () -> gate.arrivals() > 0 && lab.groups().members(group).isEmpty());
        var other = new AtLeastOnceConsumer(lab.member(group, protocol).properties(), topic, record -> {});
        var runningOther = lab.start(other, other::shutdown);
        Generator.orders(lab, topic).send(null, null);
        lab.awaitNoLag(group, topic);

        gate.open();
        lab.awaitGroup(group, 2, 1);
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 21L));
        runningOther.stop();
        Generator.orders(lab, topic).send(null, null);
        lab.awaitNoLag(group, topic);
    }

    @Test
    void theDatabaseKeepsNothingOfABatchWhoseHandlerThrew(Lab lab, @TempDir Path folder) throws SQLException {
        var topic = filled(lab);
        try (var book = new OrderBook(folder.resolve("a b#.db"))) {
            var example = book.consumer(
                    lab.member(lab.group("g")).with("max.poll.records", 10),
                    topic,
                    record -> assertThat(record.offset()).isNotEqualTo(15));
            assertThatThrownBy(example::run).isInstanceOf(AssertionError.class);
            assertThat(book.countIn(new Tally()).handled()).hasToString("0-9");
        }
    }
}
