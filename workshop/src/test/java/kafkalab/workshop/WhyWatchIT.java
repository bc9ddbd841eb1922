package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalab.broker.Ports;
import kafkalab.broker.Tuning;
import kafkalab.client.time.Await;
import kafkalab.group.GroupMember;
import kafkalab.group.ShareMember;
import kafkalab.pipeline.DeadLetterConsumer;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases that show only over time. */
@Tag("tools")
class WhyWatchIT extends WhyScene {
    @Test
    void autoCommitLagsByUpToFiveSecondsAndIsHealthy() {
        feed(fill(2, 10), 50);
        bare(settings("a"), consumer -> consumer.subscribe(List.of(topic)), WhyScene::poll);
        awaitACommit();
        assertThat(why(0)).contains("The group is healthy");
    }

    @Test
    void aMemberFailsForEverOnAPartitionWithoutACommit() {
        feed(fill(2, 10), 20);
        var failures = new AtomicInteger();
        var member = new DeadLetterConsumer(
                settings("a").properties(), lab.clientSettings().properties(), topic, "unused", record -> {
                    if (record.partition() == 1) {
                        throw new IllegalStateException("failure " + failures.incrementAndGet());
                    }
                });
        lab.start(member, member::shutdown);
        lab.await("it to fail", () -> failures.get() > 0);
        assertThat(why(1))
                .contains("stuck in partition 1:", "has no commit yet", "--partition 1 --offset 0")
                .doesNotContain("reset-offsets");
    }

    @Test
    void aMemberHangsBehindItsCommit() {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 4L));
        var gate = lab.gate();
        member(settings("a"), record -> gate.pass());
        lab.await("it to hang", () -> gate.arrivals() > 0);
        assertThat(why(1)).contains("stuck in partition 0", "read by a on", "6 offsets wait", "--offset 4");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 60})
    void everyBatchOverrunsThePollInterval(int secondsForABatch) {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 0L));
        var ended = new CountDownLatch(1);
        var batches = new AtomicInteger();
        member(settings("a").with("max.poll.interval.ms", 1000), record -> {
            if (record.offset() == 0) {
                batches.incrementAndGet();
                Await.signal(ended, Duration.ofSeconds(secondsForABatch));
                lab.await(
                        "the eviction",
                        () -> ended.getCount() == 0
                                || lab.groups().members(group).isEmpty());
            }
        });
        lab.closeLater(ended::countDown);
        lab.await("a batch", () -> batches.get() > 0);
        assertThat(why(1)).contains("max.poll.interval.ms", "evicted").doesNotContain("Cause:", "reset-offsets");
    }

    @Test
    void aConsumerWithAssignWhoseCommitsMove() {
        feed(fill(1, 10), 20);
        bare(settings("a"), consumer -> consumer.assign(List.of(new TopicPartition(topic, 0))), WhyScene::poll);
        awaitACommit();
        assertThat(why(0)).contains("runs without membership");
    }

    @Test
    void twoConsumersWithAssignOverwriteEachOthersCommits() {
        fill(1, 10);
        var partition = new TopicPartition(topic, 0);
        for (long offset : List.of(2L, 8L)) {
            bare(
                    settings("at-" + offset).with("enable.auto.commit", false),
                    consumer -> consumer.assign(List.of(partition)),
                    consumer -> {
                        consumer.commitSync(Map.of(partition, new OffsetAndMetadata(offset)));
                        Await.pause(Duration.ofMillis(70 + 10 * offset));
                    });
        }
        awaitACommit();
        assertThat(why(1)).contains("gone backwards");
    }

    @Test
    void fiftyRecordsArriveForEachOneHandled() {
        feed(fill(1, 100), 100);
        member(settings("a").with("max.poll.records", 1), record -> Await.pause(Duration.ofMillis(500)));
        awaitACommit();
        assertThat(why(1))
                .contains("falling behind")
                .containsPattern(
                        "About \\d{2,3} records a second arrive there, and about \\d\\.\\d a second are committed");
    }

    @Test
    void aSmallLagThatGrowsIsNotHealthy() {
        feed(fill(1, 150), 100);
        member(settings("a").with("max.poll.records", 10), record -> Await.pause(Duration.ofMillis(16)));
        awaitACommit();
        assertThat(why(1)).contains("falling behind");
    }

    @Test
    void aConsumerWithAssignThatGetsARecordNowAndThenIsNotOfferedARewind() {
        feed(fill(1, 1), 0.4);
        bare(
                settings("a").with("enable.auto.commit", false),
                consumer -> consumer.assign(List.of(new TopicPartition(topic, 0))),
                consumer -> {
                    poll(consumer);
                    consumer.commitSync();
                });
        awaitACommit();
        assertThat(why(0)).contains("runs without membership").doesNotContain("reset-offsets");
    }

    @Test
    void aBrokerThatNeverAnswersIsGivenUpOnWhateverTheTimeoutsInTheSettings() throws IOException {
        topic = "any";
        try (var silent = new ServerSocket(Ports.free(), 50, InetAddress.getByName(Ports.LOOPBACK))) {
            assertThat(why(
                            1,
                            "--bootstrap-server",
                            Ports.address(silent.getLocalPort()),
                            "--command-property",
                            "request.timeout.ms=600000"))
                    .contains("too slowly");
        }
    }

    @Test
    void aBacklogThatIsWorkedOffOnePartitionAtATimeIsNotStuck() {
        fill(3, 30_000);
        member(settings("a"), record -> Await.pause(Duration.ofMillis(10)));
        awaitACommit();
        assertThat(why(0)).contains("catching up").doesNotContain("stuck");
    }

    @Test
    void aWorkingShareGroup() {
        feed(fill(1, 10), 20);
        var handled = new AtomicInteger();
        var member = new ShareMember(settings("a").properties(), topic, record -> handled.incrementAndGet());
        var running = lab.start(member, member::shutdown);
        lab.await("it to be at work", () -> handled.get() > 10);
        assertThat(why(0)).contains("a share group, stable, 1 member");
        running.stop();
        assertThat(why(1)).contains("No consumer of this share group");
    }

    @Test
    void aShareGroupThatTakesSlowJobsFromOnePartitionAfterAnotherIsNotStuck() {
        lab.configureGroup(group, "share.auto.offset.reset", "earliest");
        fill(30, 30);
        var handled = new AtomicInteger();
        var member = new ShareMember(settings("a").properties(), topic, record -> {
            Await.pause(Duration.ofSeconds(2));
            handled.incrementAndGet();
        });
        lab.start(member, member::shutdown);
        lab.await("it to be at work", () -> handled.get() > 0);
        assertThat(why(0)).contains("a share group", "catching up");
    }

    @Test
    void anOrdinaryJoinUnderTheConsumerProtocol() {
        feed(fill(4, 10), 20);
        var gate = lab.gate();
        var busy = new AtomicBoolean();
        member(settings("a").with("group.protocol", "consumer"), record -> {
            if (busy.get()) {
                gate.pass();
            }
        });
        awaitACommit();
        busy.set(true); // Or the join might be over before lab why has started.
        lab.await("a to be at work", () -> gate.arrivals() > 0);
        member(settings("b").with("group.protocol", "consumer"), record -> {});
        lab.await("the join", () -> lab.groups().describe(group).isRebalancing());
        CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(gate::open);
        assertThat(why(0)).contains("consumer protocol, stable, 2 members", "The group is healthy");
    }

    @Test
    void aRebalanceThatWaitsForADeadMember() {
        fill(1, 10);
        var dead = lab.spawn(
                GroupMember.class, settings("dead").with("session.timeout.ms", 200_000), event -> {}, "--topic", topic);
        lab.awaitGroup(group, 1, 1);
        dead.close();
        member(settings("new"), record -> {});
        lab.await("the rebalance", () -> lab.groups().describe(group).isRebalancing());
        assertThat(why(1)).contains("in a rebalance", "dead on ", "was killed");
        lab.groups().evictAll(group);
    }

    @Test
    void aDeadProducersTransactionHoldsTheGroupsOffsets() {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 2L));
        var consumer = lab.closeLater(new KafkaConsumer<>(
                settings("old").with("enable.auto.commit", false).properties(),
                new StringDeserializer(),
                new StringDeserializer()));
        inTransaction()
                .sendOffsetsToTransaction(
                        Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(5)), consumer.groupMetadata());
        member(settings("a"), record -> {});
        lab.awaitGroup(group, 1, 1);
        assertThat(why(1))
                .contains("An open transaction holds the group's offsets", "The transaction of " + topic)
                .doesNotContain("stuck");
    }

    @Test
    void anOpenTransactionInTheTopic() throws Exception {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 10L));
        inTransaction().send(new ProducerRecord<>(topic, "held back")).get();
        assertThat(why(1)).contains("open transaction", "at offset 10", "The transaction of " + topic);
    }

    @Test
    void aConsumerDiesOnItsVeryFirstBatch() {
        fill(1, 10);
        var member = new GroupMember(
                settings("a").properties(), topic, record -> assertThat(record).isNull(), change -> {});
        assertThatThrownBy(member::run).isInstanceOf(AssertionError.class);
        assertThat(why(1)).contains("dies on its first batch").doesNotContain("Cause:", "reset-offsets");
    }

    @Test
    void aStoppedGroupWithRecordsWaiting() {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 3L));
        assertThat(why(1)).contains("No consumer of this group is running", "a lag of 7", "Either:");
    }

    @Test
    void aGroupThatHasMovedOnToAnotherTopic() {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 3L));
        var other = lab.topic("other", 1);
        bare(settings("a"), consumer -> consumer.subscribe(List.of(other)), WhyScene::poll);
        lab.awaitGroup(group, 1, 1);
        assertThat(why(1)).contains("subscribed to another topic", other, "left from earlier");
    }

    @Test
    void aNewPartitionThatTheGroupHasNotNoticed() {
        fill(1, 10);
        member(settings("a"), record -> {});
        lab.awaitNoLag(group, topic);
        lab.topics().grow(topic, 2);
        assertThat(why(1)).contains("No member has been given partition 1", "metadata.max.age.ms");
    }

    @Test
    void aGroupOfKcatsIsHealthyToo() {
        feed(fill(2, 10), 20);
        lab.closeLater(new Run(new ProcessBuilder(
                "kcat", "-b", lab.clientSettings().address(), "-X", "auto.offset.reset=earliest", "-G", group, topic)));
        awaitACommit();
        assertThat(why(0)).contains("The group is healthy", "rdkafka");
    }

    @Test
    void aGroupOfAnotherKindOfProgram() {
        fill(1, 1);
        var python = """
                import kafka, sys
                kafka.coordinator.consumer.ConsumerCoordinator.protocol_type = lambda self: 'connect'
                list(kafka.KafkaConsumer(sys.argv[1], bootstrap_servers=sys.argv[2], group_id=sys.argv[3], enable_auto_commit=False))
                """;
        lab.closeLater(new Run(new ProcessBuilder(
                "/usr/bin/python3", "-c", python, topic, lab.clientSettings().address(), group)));
        lab.await(
                "it to join",
                () -> Await.result(lab.admin().listGroups().all()).stream()
                        .anyMatch(listed -> listed.groupId().equals(group)
                                && listed.protocol().equals("connect")));
        assertThat(why(1)).contains("not a group of consumers", "Its protocol is connect");
    }

    @Test
    void aPartitionWithoutALeader() {
        var cluster = lab.ownCluster("it stops a broker", 3, node -> {});
        topic = "one-copy";
        var placement = Map.of(0, List.of(1), 1, List.of(3));
        Await.result(lab.admin()
                .createTopics(List.of(new NewTopic(topic, placement)))
                .all());
        lab.groups().commit(group, lab.topic("other", 1), Map.of(0, 0L));
        cluster.stopNode(3);
        assertThat(why(1, "--bootstrap-server", cluster.address(1)))
                .contains("No broker leads partition 1", "on broker 3", "1 none unknown unknown");
    }

    @Test
    void aCoordinatorThatIsAwayLeavesTheGroupUnknownAndNotNew() {
        var cluster = lab.ownCluster("it stops a broker", 2, node -> {
            Tuning.quick(node);
            node.put("offsets.topic.replication.factor", "1");
        });
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 3L));
        int coordinator = Await.result(
                        lab.admin().describeConsumerGroups(List.of(group)).all())
                .get(group)
                .coordinator()
                .id();
        cluster.stopNode(coordinator);
        assertThat(why(1, "--bootstrap-server", cluster.address(3 - coordinator)))
                .contains("coordinator does not answer")
                .doesNotContain("is new");
    }

    @Test
    void aLoginThatMayNotSeeEverything() {
        lab.ownCluster("it has rules", 1, node -> {
            Tuning.quick(node);
            node.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            node.put("allow.everyone.if.no.acl.found", "true");
        });
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 9L));

        reserve(ResourceType.GROUP, group, () -> lab.groups().describe(group));
        assertThat(why(1)).contains("is unknown", "may not describe it").doesNotContain("is new");
        reserve(ResourceType.TOPIC, topic, () -> lab.topics().partitions(topic));
        assertThat(why(1)).contains("cannot be looked at", "lacks that right").doesNotContain("does not exist");
    }

    /** Gives the resource to someone else, and waits until we are refused. */
    private void reserve(ResourceType type, String name, Runnable look) {
        var rule = new AclBinding(
                new ResourcePattern(type, name, PatternType.LITERAL),
                new AccessControlEntry("User:owner", "*", AclOperation.ALL, AclPermissionType.ALLOW));
        Await.result(lab.admin().createAcls(List.of(rule)).all());
        lab.await("the rule", () -> catchThrowable(look::run) instanceof AuthorizationException);
    }
}
