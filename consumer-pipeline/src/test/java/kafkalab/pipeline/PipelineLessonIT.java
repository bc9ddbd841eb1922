package kafkalab.pipeline;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.Ranges;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.course.command.RunExample;
import kafkalab.course.lesson.Lesson;
import kafkalab.crash.Tally;
import kafkalab.pipeline.cli.Invoices;
import kafkalab.pipeline.steps.OutputReader;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.LessonContract;
import kafkalab.testing.OldInterceptor;
import kafkalab.testing.Run;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineLessonIT extends LessonContract {
    @Override
    protected Lesson lesson() {
        return PipelineLesson.lesson();
    }

    private static TransactionalTransformer transformer(
            Lab lab, ClientSettings member, String id, String in, String out, Runnable eachRecord) {
        return new TransactionalTransformer(
                member.properties(),
                lab.clientSettings().with("transactional.id", lab.group(id)).properties(),
                in,
                record -> {
                    eachRecord.run();
                    return Invoices.of(record, out);
                });
    }

    @Test
    void aFencedTransformerStopsAndItsSuccessorWritesEverythingOnce(Lab lab) {
        var in = lab.topic("in", 1);
        var out = lab.topic("out", 1);
        var sent = Generator.fill(lab.clientSettings(), in, Feed.ORDERS, 10);
        var gate = lab.gate();
        var member = lab.member(lab.group("g")).with("max.poll.interval.ms", 1000);
        var old = transformer(lab, member, "same", in, out, gate::pass);
        var zombie = lab.attempt(old, old::shutdown);
        lab.await("the old one to hang", () -> gate.arrivals() > 0);
        var successor = transformer(lab, member, "same", in, out, () -> {});
        lab.start(successor, successor::shutdown);
        lab.awaitNoLag(lab.group("g"), in);

        gate.open();
        lab.await("the old one to stop", zombie::hasEnded);

        assertThat(ExceptionUtils.getThrowableList(zombie.failure().orElseThrow()))
                .hasAtLeastOneElementOfType(ApplicationRecoverableException.class);
        assertThat(OutputReader.originals(lab, out, READ_COMMITTED, sent)).hasToString("lost none, repeated none");
    }

    @ParameterizedTest
    @EnumSource
    void anEvictedTransformerAbortsAndGoesOnAndKeepsItsProtocol(Protocol protocol, Lab lab) {
        var in = lab.topic("in", 1);
        var out = lab.topic("out", 1);
        var sent = Generator.fill(lab.clientSettings(), in, Feed.ORDERS, 10);
        var gate = lab.gate();
        var member = lab.member(lab.group("g")).with("group.protocol", protocol).with("max.poll.interval.ms", 1000);
        var slow = transformer(lab, member, "slow", in, out, gate::pass);
        lab.start(slow, slow::shutdown);
        lab.await(
                "the eviction",
                () -> gate.arrivals() > 0
                        && lab.groups().members(lab.group("g")).isEmpty());
        var other = transformer(lab, member, "other", in, out, () -> {});
        lab.start(other, other::shutdown);
        lab.awaitNoLag(lab.group("g"), in);

        gate.open();
        assertThat(lab.awaitGroup(lab.group("g"), 2, 1).type()).isEqualTo(GroupType.CLASSIC);

        assertThat(OutputReader.originals(lab, out, READ_COMMITTED, sent)).hasToString("lost none, repeated none");
    }

    @Test
    void aTransformerWhoseOutputIsAlwaysRefusedRewindsThenGivesUpWithNothingCommitted(Lab lab) {
        var in = lab.topic("in", 1);
        Generator.fill(lab.clientSettings(), in, Feed.ORDERS, 1);
        var calls = new AtomicInteger();
        var out = lab.topic("out", 1, Map.of("max.message.bytes", "100"));

        assertThatThrownBy(transformer(lab, lab.member(lab.group("g")), "id", in, out, calls::incrementAndGet)::run)
                .isInstanceOf(KafkaException.class);

        assertThat(calls).hasValue(5);
        assertThat(lab.groups().committed(lab.group("g"))).isEmpty();
    }

    @Test
    void aBatchThatIsSlowerThanTheTransactionTimeoutIsWorkedOnOnce(Lab lab) {
        var in = lab.topic("in", 1);
        var out = lab.topic("out", 1);
        var sent = Generator.fill(lab.clientSettings(), in, Feed.ORDERS, 10);
        var calls = new AtomicInteger();
        var writing =
                lab.clientSettings().with("transactional.id", lab.group("id")).with("transaction.timeout.ms", 3000);
        var example = new TransactionalTransformer(
                lab.member(lab.group("g")).properties(), writing.properties(), in, record -> {
                    calls.incrementAndGet();
                    Await.pause(Duration.ofMillis(450));
                    return Invoices.of(record, out);
                });
        lab.start(example, example::shutdown);
        lab.awaitNoLag(lab.group("g"), in);

        assertThat(OutputReader.originals(lab, out, READ_COMMITTED, sent)).hasToString("lost none, repeated none");
        assertThat(calls).hasValue(10);
    }

    public static final class LabRun {
        public static void main(String[] args) {
            var example = PipelineLesson.lesson().examples().stream()
                    .filter(each -> each.type() == TransactionalTransformer.class)
                    .findFirst()
                    .orElseThrow();
            Cli.run("lab run", () -> RunExample.command(example), args);
        }
    }

    @Test
    void underLabRunTheTransactionalIdIsTheSameAfterARestart(Lab lab) {
        var in = lab.topic("in", 1);
        var orders = Generator.orders(lab, in);
        for (int start = 0; start < 2; start++) {
            orders.send(1);
            var words = List.of("--topic", in, "--group", lab.group("g"), "--bootstrap-server", lab.clientSettings());
            try (var run = new Run(Run.java(LabRun.class.getName(), words))) {
                lab.awaitNoLag(lab.group("g"), in);
                run.interrupt();
            }
        }
        assertThat(Await.result(lab.admin().listTransactions().all()))
                .filteredOn(listing -> listing.transactionalId().startsWith(in))
                .hasSize(1);
    }

    @Test
    void behindAnOldInterceptorAndHostileOverridesEachExampleHandlesAndCommitsAll(Lab lab) {
        var in = lab.topic("in", 1);
        var out = lab.topic("out", 1);
        Generator.fill(lab.clientSettings(), in, Feed.ORDERS, 10);
        Function<String, Properties> reading =
                group -> OldInterceptor.addTo(lab.member(lab.group(group))).properties();
        var writing = lab.clientSettings().with("acks", 0).with("enable.idempotence", true); // acks=0 would be refused.
        var calls = new AtomicInteger();
        Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> invoice = record -> {
            calls.incrementAndGet();
            return Invoices.of(record, out);
        };

        var pool = new PooledConsumer(reading.apply("pool"), in, 2, record -> calls.incrementAndGet());
        var plain = new AtLeastOnceTransformer(reading.apply("plain"), writing.properties(), in, invoice);
        var exact = new TransactionalTransformer(
                reading.apply("exact"),
                lab.clientSettings().with("transactional.id", in).properties(),
                in,
                invoice);
        var careful = new DeadLetterConsumer(
                reading.apply("careful"), writing.properties(), in, out, record -> calls.incrementAndGet());
        lab.start(pool, pool::shutdown);
        lab.start(plain, plain::shutdown);
        lab.start(exact, exact::shutdown);
        lab.start(careful, careful::shutdown);

        for (var group : List.of("pool", "plain", "exact", "careful")) {
            lab.awaitNoLag(lab.group(group), in);
            var commits = Await.result(
                    lab.admin().listConsumerGroupOffsets(lab.group(group)).partitionsToOffsetAndMetadata());
            assertThat(commits.values())
                    .as(group)
                    .allMatch(commit -> commit.leaderEpoch().isPresent());
        }
        assertThat(calls).hasValue(40);
    }

    @Test
    void autoCommitInTheOverridesDoesNotCommitABatchThatFailed(Lab lab) {
        var in = lab.topic("in", 1);
        Generator.fill(lab.clientSettings(), in, Feed.ORDERS, 10);
        var reading =
                lab.member(lab.group("g")).with("enable.auto.commit", true).properties();
        var writing = lab.clientSettings().properties();
        Consumer<Object> fail = record -> {
            throw new AssertionError();
        };
        Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> failing = record -> {
            throw new AssertionError();
        };
        for (Runnable example : List.of(
                new PooledConsumer(reading, in, 2, fail::accept),
                new DeadLetterConsumer(reading, writing, in, "unused", fail::accept),
                new AtLeastOnceTransformer(reading, writing, in, failing),
                new TransactionalTransformer(
                        reading,
                        lab.clientSettings().with("transactional.id", in).properties(),
                        in,
                        failing))) {
            assertThatThrownBy(example::run).isInstanceOfAny(AssertionError.class, IllegalStateException.class);
            assertThat(lab.groups().lag(lab.group("g"), in))
                    .as(example.getClass().getName())
                    .isEqualTo(10);
        }
    }

    @Test
    void theConsumerLeavesItsGroupEvenIfClosingTheProducerThrows(Lab lab) {
        var in = lab.topic("in", 1);
        Generator.orders(lab, in).send(1);
        var writing = lab.clientSettings().with("partitioner.class", FailsToClose.class.getName());
        var example = new AtLeastOnceTransformer(
                lab.member(lab.group("g")).properties(), writing.properties(), in, record -> {
                    throw new IllegalStateException();
                });
        assertThatThrownBy(example::run).hasRootCauseMessage("cannot close");
        assertThat(lab.groups().members(lab.group("g"))).isEmpty();
    }

    public static final class FailsToClose extends RoundRobinPartitioner {
        @Override
        public void close() {
            throw new IllegalStateException("cannot close");
        }
    }

    @ParameterizedTest
    @EnumSource
    void thePoolStopsAtAFailureAndStartsNothingLaterOfThatKey(Protocol protocol, Lab lab) {
        var topic = lab.topic("in", 1);
        Generator.orders(lab, topic).send(null, null);
        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS.withKeys(Feed.Keys.SPREAD, 1), 20);
        var started = new ConcurrentSkipListSet<Long>();
        var pool = new PooledConsumer(lab.member(lab.group("g"), protocol).properties(), topic, 8, record -> {
            started.add(record.offset());
            assertThat(record.offset()).isNotEqualTo(7);
        });

        assertThatThrownBy(pool::run).hasCauseInstanceOf(AssertionError.class);

        assertThat(Ranges.of(started)).isEqualTo("0-7");
        assertThat(lab.groups().committed(lab.group("g"), topic)).isEqualTo(Map.of(0, 7L));
    }

    @ParameterizedTest
    @EnumSource
    void thePoolHandsAPartitionOverWithoutWaitingForTheBacklogOfTheOneItKeeps(Protocol protocol, Lab lab) {
        var topic = lab.topic("in", 2);
        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, 2000);
        var settings = lab.member(lab.group("g"), protocol).properties();
        var tally = new Tally();
        var first = new PooledConsumer(settings, topic, 1, record -> {
            Await.pause(Duration.ofMillis(300));
            tally.handled(record);
        });
        lab.start(first, first::shutdown);
        lab.await("the work to start", () -> tally.handlings() > 0);

        var second = new PooledConsumer(settings, topic, 1, record -> {});
        lab.start(second, second::shutdown);
        lab.awaitGroup(lab.group("g"), 2, 2);
        assertThat(tally.handlings()).isLessThan(100);
    }

    @Test
    void thePoolReportsAFailureThatComesDuringItsShutdown(Lab lab) {
        var topic = lab.topic("in", 1);
        Generator.orders(lab, topic).send(1);
        var self = new AtomicReference<PooledConsumer>();
        self.set(new PooledConsumer(lab.member(lab.group("g")).properties(), topic, 1, record -> {
            self.get().shutdown();
            Await.pause(Duration.ofMillis(200));
            throw new IllegalStateException("late");
        }));
        assertThatThrownBy(self.get()::run).hasRootCauseMessage("late");
    }
}
