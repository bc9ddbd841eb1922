package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.commit.AutoCommitConsumer;
import kafkalab.course.Lab;
import kafkalab.group.GroupMember;
import kafkalab.group.cli.GroupMemberCommand;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each cause, built on a real broker. ErrorsIT has the ones that stop every client from connecting. */
@ExtendWith(BrokerExtension.class)
class WhyIT {
    private Lab lab;
    private String topic;
    private String group;

    @BeforeEach
    void fillTopic(Lab given) {
        lab = given;
        topic = lab.topic("orders", 1);
        group = lab.group("g");
        Generator.orders(lab, topic).sendAged(10, Duration.ofMinutes(1));
    }

    private String why(String asked, int exitCode) {
        return Run.lab("why --topic", asked, "--group", group, "--bootstrap-server", lab.connection())
                .exits(exitCode)
                .out()
                .replaceAll("\\s+", " ");
    }

    private void member(String name, String reading, Consumer<ConsumerRecord<String, String>> handler) {
        var member =
                new GroupMember(lab.member(group).with("client.id", name).properties(), reading, handler, change -> {});
        lab.start(member, member::shutdown);
    }

    @Test
    void noSuchTopic() {
        assertThat(why(topic + "s", 1)).contains("does not exist", "Did you mean " + topic + "?");
        assertThat(lab.topics().partitions(topic + "s")).isEmpty();
    }

    @Test
    void anEmptyTopic() {
        assertThat(why(lab.topic("empty", 2), 1)).contains("The topic is empty", "./lab produce");
    }

    @Test
    void aGroupThatHasReadEverythingAndTheCureThatItNames() {
        lab.groups().commit(group, topic, Map.of(0, 10L));
        var answer = why(topic, 1);
        assertThat(answer).contains("has read everything");
        Run.lab(answer.substring(answer.indexOf("./lab ") + 6)).exits(0);
        assertThat(why(topic, 1)).contains("No consumer of this group is running", "a lag of 10");
    }

    @Test
    void aNewGroupOnAClusterThatStaysAsItWas() throws Exception {
        try (var cluster = Cluster.throwaway(1, Tuning::quick);
                var admin = cluster.connection().admin()) {
            Run.lab("generate --bootstrap-server", cluster.connection()).exits(0);
            assertThat(Run.lab("why --topic testTopic --group g --bootstrap-server", cluster.connection())
                            .exits(1)
                            .out())
                    .contains("The group is new", "auto.offset.reset=earliest");
            assertThat(admin.listTopics(new ListTopicsOptions().listInternal(true))
                            .names()
                            .get())
                    .containsExactly("testTopic");
        }
    }

    @Test
    void aGroupSubscribedToAnotherTopic() {
        var other = lab.topic("other", 1);
        member("a", other, record -> {});
        lab.awaitGroup(group, 1, 1);
        assertThat(why(topic, 1)).contains("subscribed to another topic", other);
    }

    @Test
    void moreMembersThanPartitions() {
        member("a", topic, record -> {});
        member("b", topic, record -> {});
        lab.awaitGroup(group, 2, 1);
        assertThat(why(topic, 1)).contains("more members than partitions", "Idle: b", "--partitions 2");
    }

    @Test
    void aRebalanceWaitingForADeadMember() {
        var dead = lab.spawn(
                GroupMemberCommand.class, lab.member(group).with("client.id", "dead"), event -> {}, "--topic", topic);
        lab.awaitGroup(group, 1, 1);
        dead.close();
        member("new", topic, record -> {});
        lab.await("the rebalance", () -> lab.groups().describe(group).isRebalancing());
        assertThat(why(topic, 1)).contains("in a rebalance", "dead on ");
        lab.groups().evictAll(group);
    }

    @Test
    void lagWithACommitThatDoesNotMove() {
        lab.groups().commit(group, topic, Map.of(0, 4L));
        var gate = lab.gate();
        member("a", topic, record -> gate.pass());
        lab.await("it to be stuck", () -> gate.arrivals() > 0);
        assertThat(why(topic, 1)).contains("commit does not move", "belongs to a on", "a lag of 6", "--offset 4");
    }

    @Test
    void aMemberThatHasCommittedNothing() {
        var gate = lab.gate();
        member("a", topic, record -> gate.pass());
        lab.await("it to be stuck", () -> gate.arrivals() > 0);

        assertThat(why(topic, 1)).contains("have committed nothing", "were killed", "a on ");
    }

    @Test
    void aMistypedNameGetsTheOneThatWasMeant() {
        lab.groups().commit(group.toUpperCase(Locale.ROOT), topic, Map.of(0, 10L));

        assertThat(why(topic, 1)).contains("There is also a group " + group.toUpperCase(Locale.ROOT));
        assertThat(why(lab.topic("Orders", 1), 1)).contains("There is also a topic " + topic);
    }

    @Test
    void aCommitThatRetentionHasPassed() throws Exception {
        lab.groups().commit(group, topic, Map.of(0, 2L));
        lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(5)))
                .all()
                .get();
        assertThat(why(topic, 1)).contains("Retention has passed", "first offset is 5");
    }

    @Test
    void anOpenTransaction() throws Exception {
        lab.groups().commit(group, topic, Map.of(0, 10L));
        var settings = lab.connection().with("transactional.id", topic).properties();
        var producer = lab.closeLater(new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()));
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(topic, "held back")).get();
        assertThat(why(topic, 1)).contains("open transaction", "at offset 10");
    }

    @Test
    void anOffsetsTopicThatCannotBeCreated() {
        try (var cluster = Cluster.throwaway(1, node -> {
            Tuning.quick(node);
            node.put("offsets.topic.replication.factor", "3");
        })) {
            Run.lab("generate --bootstrap-server", cluster.connection()).exits(0);
            assertThat(Run.lab("why --topic testTopic --group g --bootstrap-server", cluster.connection())
                            .exits(1)
                            .out())
                    .contains("too few brokers", "offsets.topic.replication.factor=1");
        }
    }

    @Test
    void aHealthyGroupIsCalledHealthyAlthoughAutoCommitLags() {
        var generator = Generator.orders(lab, topic);
        lab.start(() -> generator.sendSteadily(50), generator::shutdown);
        var member = new AutoCommitConsumer(lab.member(group).properties(), topic, record -> {});
        lab.start(member, member::shutdown);
        lab.await(
                "its first commit", () -> !lab.groups().committed(group, topic).isEmpty());
        assertThat(why(topic, 0)).contains("The group is healthy");
    }
}
