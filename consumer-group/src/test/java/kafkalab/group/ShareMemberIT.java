package kafkalab.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.time.Await;
import kafkalab.course.ExampleThread;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ShareMemberIT {
    private static final int LOCK_MS = 5000;

    private static Cluster cluster;

    private final Lab lab =
            new Lab(LessonCluster.on(cluster.clientSettings(), true), Protocol.CLASSIC, new Report(System.out));
    private final String topic = lab.topic("jobs", 1);
    private final String group = lab.group("packers");
    private final Tally tally = new Tally();

    @BeforeAll
    static void startABrokerThatAllowsShortLocks() {
        cluster = Cluster.throwaway(1, node -> {
            Tuning.quick(node);
            node.put("group.share.min.record.lock.duration.ms", "1000");
        });
    }

    @AfterAll
    static void stopIt() {
        cluster.close();
    }

    @AfterEach
    void endTheMembers() {
        lab.close();
    }

    private void send(int jobs) {
        lab.configureGroup(group, "share.auto.offset.reset", "earliest");
        Generator.orders(lab, topic).countingIn(tally).send(jobs);
    }

    private ExampleThread start(Consumer<ConsumerRecord<String, String>> handler) {
        var hostile = lab.clientSettings()
                .with("group.id", group)
                .with("share.acknowledgement.mode", "implicit")
                .with("max.poll.records", 500);
        var member = new ShareMember(hostile.properties(), topic, handler.andThen(tally::handled));
        return lab.start(member, member::shutdown);
    }

    @Test
    void anOutageDropsNoJob() {
        send(200);
        var failures = new AtomicInteger();
        Consumer<ConsumerRecord<String, String>> handler = record -> {
            // Twelve failures in a row: more than the five deliveries of a job for each member.
            if (tally.handlings() >= 20 && failures.incrementAndGet() <= 12) {
                throw new IllegalStateException("the database is away");
            }
        };
        start(handler);
        start(handler);
        lab.await("all jobs", tally::missing, Tally.Records::isEmpty);
        assertThat(tally).hasToString("lost none, repeated none");
    }

    @Test
    void aJobThatOutlastsItsLockRunsOnceEvenIfItsMemberIsAskedToStop() {
        lab.configureGroup(group, "share.record.lock.duration.ms", String.valueOf(LOCK_MS));
        send(1);
        var starts = new AtomicInteger();
        var slow = start(record -> {
            starts.incrementAndGet();
            Await.pause(Duration.ofMillis(LOCK_MS * 3 / 2));
        });
        lab.await("the job to start", () -> starts.get() > 0);
        start(record -> {});
        slow.stop();
        send(1);
        lab.await("a later job", tally::missing, Tally.Records::isEmpty);
        assertThat(tally).hasToString("lost none, repeated none");
    }

    @Test
    void aBadJobIsTriedOnceAndHoldsNoOtherUp() {
        send(5);
        var tries = new AtomicInteger();
        start(record -> {
            if (record.offset() == 1) {
                tries.incrementAndGet();
                throw new ShareMember.BadJob(new IllegalArgumentException("no address"));
            }
        });
        lab.await("the others", () -> tally.missing().toString(), "1"::equals);
        assertThat(tries).hasValue(1);
    }

    @Test
    void aMemberThatStopsInAnOutageHandsItsJobBack() {
        send(1);
        var tries = new AtomicInteger();
        var unlucky = start(record -> {
            throw new IllegalStateException("failure " + tries.incrementAndGet());
        });
        lab.await("some retries", () -> tries.get() >= 3);
        unlucky.stop();
        start(record -> {});
        lab.await("the job", tally::missing, Tally.Records::isEmpty);
        assertThat(tally.handlings()).isEqualTo(1);
    }
}
