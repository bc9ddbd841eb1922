package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import kafkalab.commit.cli.AsyncCommitCommand;
import kafkalab.commit.cli.AtLeastOnceCommand;
import kafkalab.commit.cli.AtMostOnceCommand;
import kafkalab.commit.cli.PeriodicCommitCommand;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.course.command.MemberCommand;
import kafkalab.course.lesson.Lesson;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import kafkalab.testing.OldInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.GroupType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class CommitLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return CommitLesson.lesson();
    }

    private static String filled(Lab lab) {
        var topic = lab.topic("orders", 1);
        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, 20);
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
    void noOverrideMakesAnExampleCommitPastTheRecordThatThrows(Protocol protocol, Lab lab) {
        var topic = filled(lab);
        Consumer<ConsumerRecord<String, String>> handler =
                record -> assertThat(record.offset()).isNotEqualTo(15);
        Function<String, Properties> settings = group -> lab.member(lab.group(group), protocol)
                .with("max.poll.records", 10)
                .with("enable.auto.commit", true)
                .properties();

        Map.<String, Runnable>of(
                        "sync", new AtLeastOnceConsumer(settings.apply("sync"), topic, handler),
                        "async", new AsyncCommitConsumer(settings.apply("async"), topic, handler),
                        "periodic", new PeriodicCommitConsumer(settings.apply("periodic"), topic, handler))
                .forEach((group, example) -> {
                    assertThatThrownBy(example::run).isInstanceOf(AssertionError.class);
                    assertThat(lab.groups().committed(lab.group(group), topic))
                            .as(group)
                            .isEqualTo(Map.of(0, 15L));
                });
    }

    @Test
    void autoCommitKeepsItsProtocolAndItsTimerWhateverTheOverrides(Lab lab) {
        var topic = filled(lab);
        var settings = lab.member(lab.group("g"), Protocol.CONSUMER)
                .with("enable.auto.commit", false)
                .with("auto.commit.interval.ms", 50);
        var example = new AutoCommitConsumer(settings.properties(), topic, record -> {});
        lab.start(example, example::shutdown);
        lab.awaitNoLag(lab.group("g"), topic);
        assertThat(lab.groups().describe(lab.group("g")).type()).isEqualTo(GroupType.CLASSIC);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                AtLeastOnceCommand.class,
                AtMostOnceCommand.class,
                AsyncCommitCommand.class,
                PeriodicCommitCommand.class
            })
    void behindAnOldInterceptorEverythingIsHandledAndCommitted(Class<? extends MemberCommand> command, Lab lab)
            throws ReflectiveOperationException {
        var topic = filled(lab);
        var tally = new Tally();
        var member = command.getConstructor().newInstance();
        new CommandLine(member).parseArgs("--topic", topic);
        var example = member.working(OldInterceptor.addTo(lab.member(lab.group("g"))), tally::handled);
        var running = lab.start(example.run(), example.shutdown());
        lab.await("all records", () -> tally.handlings() == 20);
        running.stop();
        assertThat(lab.groups().committed(lab.group("g"), topic)).isEqualTo(Map.of(0, 20L));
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
}
