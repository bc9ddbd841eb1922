package kafkalab.workshop;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import kafkalab.broker.Tuning;
import kafkalab.client.time.Await;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** The cases that are plain at once. ErrorsIT has those that stop every client from connecting. */
class WhyIT extends WhyScene {
    @Test
    void noSuchTopic() {
        var meant = lab.topic("orders", 1);
        topic = meant + "s";
        assertThat(why(1)).contains("does not exist", "Did you mean " + meant + "?");
        assertThat(lab.topics().partitions(topic)).isEmpty();
    }

    @Test
    void anEmptyTopicBesideTheOneThatWasMeant() {
        var meant = lab.topic("orders", 1);
        topic = lab.topic("Orders", 2);
        assertThat(why(1)).contains("The topic is empty", "./lab produce", "There is also a topic " + meant);
    }

    @Test
    void aGroupThatHasReadEverythingGetsADryRunThatSaysWhatItRepeats() {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 10L));
        var answer = why(1);
        assertThat(answer).contains("has read everything", "repeats 10 offsets");
        paste(answer);
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 10L));
    }

    @Test
    void aNewGroupOnAClusterThatStaysAsItWas() throws Exception {
        var cluster = lab.ownCluster("it counts the topics", 1, Tuning::quick);
        fill(1, 10);
        assertThat(why(1)).contains("The group is new", "auto.offset.reset=earliest", "none yet");
        assertThat(Run.lab("why --topic", topic, "--bootstrap-server", cluster.clientSettings())
                        .exits(0)
                        .out())
                .contains("The topic is healthy");
        assertThat(lab.admin()
                        .listTopics(new ListTopicsOptions().listInternal(true))
                        .names()
                        .get())
                .containsExactly(topic);
    }

    @Test
    void aMistypedGroupGetsTheOneThatWasMeant() {
        fill(1, 10);
        lab.groups().commit(group.toUpperCase(Locale.ROOT), topic, Map.of(0, 10L));
        assertThat(why(1)).contains("There is also a group " + group.toUpperCase(Locale.ROOT));
    }

    @Test
    void aGroupThatKeepsUpWithAHundredRecordsASecond() {
        feed(fill(3, 10), 100);
        member(settings("a"), record -> {});
        awaitACommit();
        for (int time = 0; time < 3; time++) {
            assertThat(why(0)).contains("The group is healthy").doesNotContain("reset-offsets");
        }
    }

    @Test
    void aLagOfOneThatIsAMarker() throws Exception {
        fill(1, 0);
        var producer = inTransaction();
        producer.send(new ProducerRecord<>(topic, "one")).get();
        producer.commitTransaction();
        lab.await(
                "the marker",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).get(0) == 2);
        lab.groups().commit(group, topic, Map.of(0, 1L));
        bare(
                settings("a").with("enable.auto.commit", false),
                consumer -> consumer.subscribe(List.of(topic)),
                WhyScene::poll);
        lab.awaitGroup(group, 1, 1);
        assertThat(why(0)).contains("The group is healthy", "marker");
    }

    @Test
    void aGroupThatHadReadAllBeforeRetentionEmptiedTheTopic() {
        fill(1, 10);
        member(settings("a"), record -> {});
        lab.awaitNoLag(group, topic);
        Await.result(lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(10)))
                .all());
        assertThat(why(0)).contains("The group is healthy");
    }

    @Test
    void moreMembersThanPartitions() {
        fill(1, 10);
        member(settings("a"), record -> {});
        member(settings("b"), record -> {});
        lab.awaitGroup(group, 2, 1);
        assertThat(why(1)).contains("more members than partitions", "Idle: b").doesNotContain("--alter");
    }

    @Test
    void threeMembersOnThreeTopicsOfTwoPartitions() {
        fill(2, 10);
        var topics = List.of(topic, lab.topic("b", 2), lab.topic("c", 2));
        for (var name : List.of("a", "b", "c")) {
            bare(settings(name), consumer -> consumer.subscribe(topics), WhyScene::poll);
        }
        lab.awaitGroup(group, 3, 6);
        assertThat(why(1))
                .contains("The range assignor", "Idle: c", "partition.assignment.strategy")
                .doesNotContain("more members than");
    }

    @Test
    void retentionHasPassedTheCommitInOnePartitionAndTheCureMovesOnlyThatOne() {
        fill(2, 20);
        lab.groups().commit(group, topic, Map.of(0, 7L, 1, 2L));
        Await.result(lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 1), RecordsToDelete.beforeOffset(5)))
                .all());
        var answer = why(1);
        assertThat(answer)
                .contains("Retention has passed the group's commit in partition 1", "skips only the 3 offsets");

        paste(answer);
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 7L, 1, 2L));
        paste(answer.replace("--dry-run", "--execute"));
        assertThat(lab.groups().committed(group, topic)).isEqualTo(Map.of(0, 7L, 1, 5L));
    }

    @Test
    void aCommitBeyondTheEndHasNoCertainCauseAndSoNoCure() {
        fill(1, 10);
        lab.groups().commit(group, topic, Map.of(0, 99L));
        assertThat(why(1)).contains("beyond the end", "Either:").doesNotContain("reset-offsets");
    }

    @Test
    void ofManyPartitionsTheTableShowsTheOneThatIsWrong() {
        fill(40, 40);
        lab.groups()
                .commit(
                        group,
                        topic,
                        IntStream.range(0, 40)
                                .boxed()
                                .collect(toMap(number -> number, number -> number == 33 ? 9L : 1L)));
        assertThat(why(1)).contains("33 1 0 1 9 past the end", "and 28 more partitions");
    }

    @Test
    void anOffsetsTopicThatCannotBeCreated() {
        lab.ownCluster("it needs too many replicas", 1, node -> {
            Tuning.quick(node);
            node.put("offsets.topic.replication.factor", "3");
        });
        fill(1, 1);
        assertThat(why(1)).contains("too few brokers", "offsets.topic.replication.factor=1");
    }
}
