package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.broker.Tuning;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lab consume on a cluster that cannot give it everything. */
@ExtendWith(BrokerExtension.class)
class ConsumeHoldupsIT {
    private Lab lab;

    @BeforeEach
    void keepLab(Lab given) {
        lab = given;
    }

    private Run consume(String options) {
        return lab.closeLater(Run.lab("consume", options, "--bootstrap-server", lab.clientSettings()));
    }

    private String topicOfManyBatches() {
        var topic = lab.topic("doomed", 1);
        Generator.fill(lab.clientSettings().with("batch.size", 0), topic, Feed.MESSAGES, 200);
        return topic;
    }

    private void delete(String topic) {
        Await.result(lab.admin().deleteTopics(List.of(topic)).all());
        lab.await("the topic to go", () -> lab.topics().partitions(topic).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --group GROUP", " --group GROUP --command-property group.protocol=consumer"})
    @DisabledOnOs(OS.WINDOWS)
    void aTopicDeletedBeforeItsEndIsAFailure(String inGroup) {
        var topic = topicOfManyBatches();
        var run = HeldReader.awaitHeld(HeldReader.start(
                lab, "--from-beginning --exit-at-end --topic " + topic + inGroup.replace("GROUP", lab.group("g"))));
        delete(topic);
        assertThat(run.fails(1)).contains("The output is incomplete", topic).doesNotContain("commit failed");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void soIsOneThatIsMadeAnewInAMoment() {
        var topic = topicOfManyBatches();
        var run = HeldReader.awaitHeld(HeldReader.start(lab, "--from-beginning --exit-at-end --topic " + topic));
        delete(topic);
        lab.topics().create(topic, 1, Map.of());
        assertThat(run.fails(1)).contains("The output is incomplete", topic);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theOtherTopicsOfAPatternAreReadToTheirEnd() {
        var doomed = topicOfManyBatches();
        var kept = lab.topic("kept", 1);
        Generator.orders(lab, kept).send("key", "still here");
        var run = HeldReader.awaitHeld(
                HeldReader.start(lab, "--from-beginning --exit-at-end --include " + doomed + "|" + kept));
        delete(doomed);
        assertThat(run.fails(1)).contains("The output is incomplete", doomed).doesNotContain(kept);
        assertThat(run.out()).contains("still here");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --group GROUP", " --group GROUP --command-property group.protocol=consumer"})
    @DisabledOnOs(OS.WINDOWS)
    void aTopicMadeAnewIsFollowedFromItsBeginning(String inGroup) {
        var topic = topicOfManyBatches();
        var run = consume("--max-messages 5 --topic " + topic + inGroup.replace("GROUP", lab.group("g")))
                .awaitText("Started at the end");
        delete(topic);
        run.awaitText("was deleted");
        lab.topics().create(topic, 1, Map.of());
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 5);
        assertThat(run.exits(0).out()).startsWith("Message_1\n").hasLineCount(5);
    }

    @Test
    @Tag("tools")
    void aPartitionWithoutALeaderIsNamedAndHoldsUpNoOther() {
        var cluster = lab.ownCluster("it stops a broker", 2, Tuning::quick);
        var topic = "split";
        Await.result(lab.admin()
                .createTopics(List.of(new NewTopic(topic, Map.of(0, List.of(1), 1, List.of(2)))))
                .all());
        lab.await("the topic", () -> lab.topics().partitions(topic).size() == 2);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 4);
        cluster.stopNode(2);

        var all = "--from-beginning --exit-at-end --topic " + topic;
        var patient = consume(all + " --command-property default.api.timeout.ms=600000");
        var impatient = consume(all + " --timeout-ms 1");
        assertThat(impatient.fails(1)).contains("incomplete: no leader answered for partition 1 of topic split");
        assertThat(impatient.out()).hasLineCount(2);
        assertThat(consume("--partition 0 --offset 1 --exit-at-end --topic " + topic)
                        .exits(0)
                        .out())
                .hasLineCount(1);

        patient.awaitText("No leader answers for partition 1").awaitText(impatient.out());
        cluster.startNode(2);
        assertThat(patient.exits(0).out().lines())
                .containsExactlyInAnyOrder("Message_1", "Message_2", "Message_3", "Message_4");
    }

    @Test
    @Tag("tools") // It restarts brokers, which takes a while.
    void afterAnUncleanElectionItGoesOnWhereTheLogsPart() {
        var cluster = lab.ownCluster("it stops brokers", 2, Tuning::quick);
        var topic = "forked";
        var replicated =
                new NewTopic(topic, Map.of(0, List.of(1, 2))).configs(Map.of("unclean.leader.election.enable", "true"));
        Await.result(lab.admin().createTopics(List.of(replicated)).all());
        lab.await("the topic", () -> lab.topics().partitions(topic).size() == 1);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 3);
        cluster.stopNode(2);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 2);
        var run = consume("--from-beginning --max-messages 9 --property print.offset=true --topic " + topic)
                .awaitText("Offset:4");

        cluster.stopNode(1);
        cluster.startNode(2);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 4);

        assertThat(run.exits(0).out().lines().skip(5))
                .containsExactly(
                        "Offset:3\tMessage_1", "Offset:4\tMessage_2", "Offset:5\tMessage_3", "Offset:6\tMessage_4");
        assertThat(run.err()).contains("does not have what was read at 3-4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    @SuppressWarnings("removal") // The other way to get a group's metadata is to join it.
    void aDeadProducersTransactionIsNamedAndWaitedFor(String protocol) {
        var topic = lab.topic("held", 1);
        var group = lab.group("g");
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 5);
        lab.groups().commit(group, topic, Map.of(0, 1L));
        var dead = transactional(topic);
        dead.beginTransaction();
        dead.sendOffsetsToTransaction(
                Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(4)), new ConsumerGroupMetadata(group));
        dead.close(Duration.ZERO);

        var run = consume("--exit-at-end --topic " + topic + " --group " + group + " --command-property group.protocol="
                        + protocol)
                .awaitText("An open transaction holds the offsets of group " + group);
        transactional(topic).close(); // Its successor aborts the transaction.

        assertThat(run.exits(0).out()).startsWith("Message_2\n").hasLineCount(4);
    }

    private KafkaProducer<String, String> transactional(String id) {
        var settings = lab.clientSettings().with("transactional.id", id).with("transaction.timeout.ms", 600_000);
        var producer = new KafkaProducer<>(settings.properties(), new StringSerializer(), new StringSerializer());
        producer.initTransactions();
        return producer;
    }
}
