package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.course.command.Stoppable;
import kafkalab.course.lesson.Lesson;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import kafkalab.testing.OldInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void atLeastOnceLeavesOutAnAbortedTransactionAndCommitsPastIt(Lab lab) {
        var topic = lab.topic("orders", 1);
        var writing = lab.clientSettings().with("transactional.id", topic).properties();
        try (var producer = new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Await.result(producer.send(new ProducerRecord<>(topic, "aborted")));
            producer.abortTransaction();
            producer.beginTransaction();
            Await.result(producer.send(new ProducerRecord<>(topic, "committed")));
            producer.commitTransaction();
        }
        var values = new CopyOnWriteArrayList<String>();
        var example = new AtLeastOnceConsumer(
                lab.member(lab.group("g")).properties(), topic, record -> values.add(record.value()));
        lab.start(example, example::shutdown);
        lab.await(
                "a commit past the last marker",
                () -> lab.groups().committed(lab.group("g"), topic),
                Map.of(0, 4L)::equals);
        assertThat(values).containsExactly("committed");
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
                AtLeastOnceConsumer.class,
                AtMostOnceConsumer.class,
                AsyncCommitConsumer.class,
                PeriodicCommitConsumer.class
            })
    void behindAnOldInterceptorEverythingIsHandledAndCommitted(Class<?> command, Lab lab)
            throws ReflectiveOperationException {
        var topic = filled(lab);
        var tally = new Tally();
        Consumer<ConsumerRecord<String, String>> handler = tally::handled;
        var example = Stoppable.of((Runnable) command.getConstructor(Properties.class, String.class, Consumer.class)
                .newInstance(OldInterceptor.addTo(lab.member(lab.group("g"))).properties(), topic, handler));
        var running = lab.start(example, example::shutdown);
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
