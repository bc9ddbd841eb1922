package kafkalab.workshop;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.group.GroupMember;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;

/** The page on a projector: a room can read it, and it stays where the teacher has put it. */
@Tag("tools")
@ExtendWith(BrokerExtension.class)
class DashboardRoomIT {
    private static GroupMember join(Lab lab, String group, String name, String topic) {
        var settings = lab.member(group, Protocol.CONSUMER)
                .with("client.id", name)
                .with("fetch.max.wait.ms", 500)
                .with("retry.backoff.ms", 100);
        var member = new GroupMember(settings.properties(), topic, record -> {}, change -> {});
        lab.start(member, member::shutdown);
        return member;
    }

    private static void commitEverywhere(Lab lab, String group, String topic, int partitions, long offset) {
        lab.groups()
                .commit(
                        group,
                        topic,
                        IntStream.range(0, partitions).boxed().collect(toMap(each -> each, each -> offset)));
    }

    @Test
    void sixteenPartitionsAndThirtyMembersFitAndOneOfFortyGroupsIsFoundByTyping(Lab lab) throws IOException {
        var cluster = lab.ownCluster("it counts the groups", 1, node -> {
            Tuning.quick(node);
            node.put("group.consumer.heartbeat.interval.ms", "1000"); // Thirty at 100 ms would take a whole core.
        });
        var room = lab.topic("room", 16);
        var wide = lab.topic("wide", 60);
        var big = lab.topic("big", 1);
        Generator.orders(lab, room).send(20_000);
        Generator.orders(lab, wide).send(6000);
        Generator.orders(lab, big).send(123_348);
        commitEverywhere(lab, "late", big, 1, 0);
        for (int group = 2; group < 40; group++) {
            commitEverywhere(lab, "team-" + group, wide, 60, group);
        }
        join(lab, "class", "alexander", room);
        join(lab, "class", "alexandra", room);
        IntStream.range(0, 28).forEach(seat -> join(lab, "class", "member-" + (1_234_500 + seat), room));

        var dashboard = RunningDashboard.start(lab, "--bootstrap-server " + cluster.clientSettings());
        var page = dashboard.page();
        dashboard.chooseGroup("class");
        page.await("#members .owner", "^alexander\nalexandra(\nmember-\\d+){28}$");
        page.await("#partitions .owner", "^((alexand..|member-\\d+)\n?){16}$");
        page.await("#partitions .lag b", "(0\n?){16}");
        assertThat(page.text("#groups .name")).hasLineCount(40);
        page.screenshot("room");
        assertThat(page.clipped("html, #partitions, #members, .name, .owner, .owns, .marks, .places, .lag"))
                .isEmpty();

        page.find("#find").sendKeys("TEAM-9");
        page.await("#groups li:not([hidden]) .name", "^team-9$");
        page.find("#find").sendKeys(Keys.ENTER);
        page.await("#lag-of", "^of team-9$");
        page.await("#partitions .lag b", "^(\\d+\n?){60}$");
        page.screenshot("crowded");
        assertThat(page.clipped("html, #partitions, .lag")).isEmpty();

        page.find("#find").sendKeys(Keys.chord(Keys.CONTROL, "a"), "late", Keys.ENTER);
        page.await("#partitions .lag b", "^123,348$");
        dashboard.awaitChart("123348$");
        assertThat(page.clipped(".lag, .lag b, .total")).isEmpty();
        assertThat(page.run("return drawn.axes[1].values(drawn, [2500000, 125000000]).join()"))
                .isEqualTo("2.5M,125M");
        page.screenshot("late");
    }

    @Test
    void eachTabStaysWhereItIsPutAndNeedsTheToken(Lab lab) {
        var cluster = lab.ownCluster("it chooses among all topics", 1, Tuning::quick);
        var first = lab.topic("a", 1);
        var read = lab.topic("b", 2);
        Generator.orders(lab, first).send(5);
        commitEverywhere(lab, "resting", first, 1, 1);
        var member = join(lab, "busy", "only", read);
        lab.awaitGroup("busy", 1, 2);

        var dashboard = RunningDashboard.start(lab, "--bootstrap-server " + cluster.clientSettings());
        var page = dashboard.page();
        page.await("#partitions .owner", "^only\nonly$");
        page.run("""
                window.flips = 0;
                new MutationObserver(() => flips++).observe(document.getElementById('partitions'), {childList: true});""");
        var firstTab = page.tab();

        page.openTab(dashboard.address());
        page.await("#partitions .owner", "^only\nonly$");
        dashboard.chooseTopic(first);
        page.await("#lag-of", "^of resting$");
        dashboard.awaitChart("(4,){8}");
        page.reload();
        page.await("#partitions .lag b", "^4$");
        dashboard.awaitChart("4");
        assertThat(page.run("return Date.now() + drawn.data[0][0] * 1000 < performance.timeOrigin"))
                .isEqualTo(true);

        page.switchTo(firstTab);
        member.shutdown();
        page.await("#happenings .what", "only left busy");
        page.awaitRefreshes(5);
        assertThat(page.run("return flips")).isEqualTo(0L);
        assertThat(page.find("#topic").getDomProperty("value")).isEqualTo(read);
        assertThat(page.text("#members-of")).isEqualTo("of busy");

        page.openTab(dashboard.address().replaceAll("#.*", ""));
        page.await("#trouble", "Open the whole address that the dashboard printed");
        assertThat(page.text("#partitions li, #groups li")).isNull();
        page.open(dashboard.address());
        page.await("#groups .name", "resting");
    }
}
