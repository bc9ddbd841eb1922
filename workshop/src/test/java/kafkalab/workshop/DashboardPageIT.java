package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Map;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.group.GroupMember;
import kafkalab.group.ShareMember;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the page says about a cluster is so, and what it does not know is shown as unknown. */
@Tag("tools")
@ExtendWith(BrokerExtension.class)
class DashboardPageIT {
    private static void forbidGroup(Lab lab, String name) throws Exception {
        lab.admin()
                .createAcls(List.of(new AclBinding(
                        new ResourcePattern(ResourceType.GROUP, name, PatternType.LITERAL),
                        new AccessControlEntry("User:*", "*", AclOperation.DESCRIBE, AclPermissionType.DENY))))
                .all()
                .get();
        lab.await(
                "the rule to reach the broker",
                () -> catchThrowable(() -> lab.groups().describe(name)) instanceof AuthorizationException);
    }

    private static void awaitSummary(Browser page, String group, String summary) {
        page.await("#groups [data-key='" + group + "'] .total", "^" + summary + "$");
    }

    @Test
    void itShowsAnyMemberAsTextAndSurvivesItsBroker(Lab lab) throws Exception {
        var cluster = lab.ownCluster("it stops one", 1, Tuning::quick);
        var dashboard = RunningDashboard.start(lab, "--bootstrap-server " + cluster.clientSettings());
        var page = dashboard.page();
        page.await("#topic-note", "no topic yet");
        assertThat(lab.admin()
                        .listTopics(new ListTopicsOptions().listInternal(true))
                        .names()
                        .get())
                .isEmpty();

        var topic = lab.topic("t", 1);
        var markup = "<img src=x>";
        Generator.orders(lab, topic).send(markup, markup);
        for (var name : List.of("a" + markup, "rdkafka", "rdkafka", "rdkafka")) {
            // With -E, kcat outlives its broker.
            lab.closeLater(new Run(new ProcessBuilder(
                    "kcat",
                    "-E",
                    "-b",
                    cluster.address(1),
                    "-X",
                    "client.id=" + name,
                    "-X",
                    "heartbeat.interval.ms=200",
                    "-G",
                    markup,
                    topic)));
        }
        page.await("#members li", "a<img .*> partition 0.*\nrdkafka idle.*\nrdkafka #2 idle.*\nrdkafka #3 idle");
        page.await(".newest", "0 <img .*> <img");
        assertThat(page.text(".name")).isEqualTo(markup);
        assertThat(page.text("img")).isNull();
        assertThat(page.find("#controls").isDisplayed()).isFalse();

        var python =
                "import kafka, sys; list(kafka.KafkaConsumer(sys.argv[1], bootstrap_servers=sys.argv[2], group_id='z', client_id='python'))";
        try (var member = new Run(new ProcessBuilder("/usr/bin/python3", "-c", python, topic, cluster.address(1)))) {
            dashboard.chooseGroup("z");
            page.await("#members li", "python partition 0");
        }

        lab.groups().commit("resting", topic, Map.of(0, 0L));
        dashboard.chooseGroup("resting");
        dashboard.awaitChart("1$");
        cluster.stopNode(1);
        page.await(".stale #trouble", "broker is away.* looked \\d+ s ago");
        page.screenshot("outage");
        cluster.startNode(1);
        page.await("#trouble", "^$");
        dashboard.awaitChart("1,(gap,)+1");
        awaitSummary(page, markup, "no commit|lag 0");
        assertThat(page.text("#happenings .what").lines().filter(line -> line.contains("joined <img")))
                .hasSize(4);

        dashboard.run().interrupt();
        page.await(".stale #trouble", "The dashboard has stopped");
    }

    @Test
    void unknownIsNotZero(Lab lab) throws Exception {
        var cluster = lab.ownCluster("it forbids a group", 1, node -> {
            Tuning.quick(node);
            node.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            node.put("allow.everyone.if.no.acl.found", "true");
        });
        var topic = lab.topic("t", 2);
        var other = lab.topic("u", 1);
        Generator.orders(lab, topic).send(100);
        Generator.orders(lab, other).send("old", "record");
        var ends = lab.topics().offsets(topic, OffsetSpec.latest());
        lab.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(10)))
                .all()
                .get();
        lab.groups().commit("behind", topic, Map.of(0, ends.get(0) - 3, 1, ends.get(1) - 4));
        lab.groups().commit("half", topic, Map.of(0, ends.get(0) - 3));
        lab.groups().commit("beyond", topic, Map.of(0, 500L, 1, ends.get(1)));
        lab.groups().commit("passed", topic, Map.of(0, 5L, 1, ends.get(1)));
        lab.groups().commit("secret", topic, ends);
        lab.groups().commit("elsewhere", other, Map.of(0, 0L));
        forbidGroup(lab, "secret");
        var gate = lab.gate();
        var hanging = new GroupMember(lab.member("hanging").properties(), topic, record -> gate.pass(), change -> {});
        lab.start(hanging, hanging::shutdown);
        lab.configureGroup("sharing", "share.auto.offset.reset", "earliest");
        var shareSettings = lab.clientSettings().with("group.id", "sharing").without("group.protocol");
        var sharing = new ShareMember(shareSettings.properties(), topic, record -> gate.pass());
        lab.start(sharing, sharing::shutdown);

        var dashboard = RunningDashboard.start(lab, "--bootstrap-server " + cluster.clientSettings());
        var page = dashboard.page();
        dashboard.chooseGroup("behind");
        dashboard.awaitChart("7$");
        awaitSummary(page, "elsewhere", "reads " + other);
        for (var row : List.of(
                List.of("half", "lag ≥ 3", "\nno commit$"),
                List.of("hanging", "no commit", "^no commit\nno commit$"),
                List.of("secret", "not allowed", "^commit unknown\ncommit unknown$"),
                List.of("beyond", "beyond the end", "^commit 500 is beyond the end\n"),
                List.of("passed", "passed by retention", "^retention passed commit 5\n"))) {
            awaitSummary(page, row.get(0), row.get(1));
            dashboard.chooseGroup(row.get(0));
            page.await(".places", row.get(2));
            page.await(".lag b", "–");
            dashboard.awaitChart("^(gap,?)+$");
        }
        page.screenshot("unknown");

        dashboard.chooseGroup("sharing");
        page.await("#state", "share");
        awaitSummary(page, "sharing", "no commit|lag (≥ )?[1-9]\\d");
        gate.open();
        awaitSummary(page, "sharing", "lag 0");

        dashboard.chooseGroup("elsewhere");
        page.await(".newest", "^0 old record$");
        lab.admin().deleteTopics(List.of(other)).all().get();
        page.await("#topic-note", "There is no topic " + other);
        lab.topics().create(other, 1, Map.of());
        Generator.orders(lab, other).send("\0\0\0\n", "new");
        page.await(".newest", "^0 \\Q\\x00\\x00\\x00\\x0a\\E new$");
    }

    @Test
    void aPartitionWithoutALeaderAndAGroupWithoutACoordinatorSpoilNothingElse(Lab lab) throws Exception {
        var cluster = lab.ownCluster("it stops one", 2, node -> {
            Tuning.quick(node);
            node.put("offsets.topic.num.partitions", "2");
            node.put("offsets.topic.replication.factor", "1");
        });
        TwoBrokers.createTopics(lab);
        // These names put the groups into different partitions of the offsets topic.
        List.of("a", "b").forEach(group -> lab.groups().commit(group, "both", Map.of(0, 0L, 1, 0L)));
        var dashboard = RunningDashboard.start(lab, "--bootstrap-server " + cluster.clientSettings());
        var page = dashboard.page();
        page.await("#groups .total", "^lag 0\nlag 0$");

        cluster.stopNode(2);
        page.await(".places", "\nno leader: it is on broker 2$");
        page.await("#groups .total", "^(lag ≥ 0\nno answer|no answer\nlag ≥ 0)$");
        Generator.orders(lab, "other").send(3);
        page.await("#trouble", "^$");
        page.screenshot("leaderless");
        dashboard.chooseTopic("other");
        page.await(".end", "^end 3$");

        cluster.startNode(2);
        page.await("#groups .total", "^reads both\nreads both$");
    }

    @Test
    void aSilentBrokerLeavesThePageMovingAndItsAgeOnIt(Lab lab) throws Exception {
        var page = RunningDashboard.start(lab, "--bootstrap-server " + TwoBrokers.withTheSecondSilent(lab))
                .page();
        page.await(".places", "\nno answer from broker 2$");
        page.await(".stale #trouble", "looked \\d+ s ago");
        Generator.orders(lab, "both").send(100);
        page.await(".end", "^end [1-9]");
        page.screenshot("silent");
    }
}
