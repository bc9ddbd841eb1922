package kafkalab.workshop;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import kafkalab.broker.Ports;
import kafkalab.broker.Tuning;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.group.GroupMember;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;

/** The page in a real browser. Its screenshots go to target/. */
@Tag("tools")
@ExtendWith(BrokerExtension.class)
class DashboardPageIT {
    private static Browser open(Lab lab, String options) {
        int port = Ports.free();
        var dashboard = Run.lab("dashboard --port", port, options).awaitText("ready");
        lab.closeLater(dashboard::interrupt);
        var browser = lab.closeLater(new Browser());
        browser.open("http://" + Ports.address(port));
        return browser;
    }

    /** By keyboard. */
    private static void press(Browser page, String selector) {
        page.find(selector).sendKeys(Keys.ENTER);
    }

    @Test
    void thePlaygroundsButtonsChangeTheGroupAndTheCountersTellTheDamage(Lab lab) throws IOException {
        var page = open(lab, "--playground");
        page.await(".members li", "A partitions 0 1 2 3");
        page.find("#strategy").sendKeys("every");
        press(page, "[aria-label='slow A']");
        page.await("#partitions .lag b", "(?m)^[2-9]\\d$");
        press(page, "#add");
        page.await(".members li", "B partitions 2 3");
        press(page, "#add");
        page.await(".members li", "C partition 3");
        page.await(".places", "commit \\d+ · position \\d+");
        assertThat(page.text("#lost") + page.text("#repeated")).isEqualTo("00");

        press(page, "[aria-label='slow A']");
        page.await("#partitions .lag b", "\\d+\n\\d+\n[1-9]\\d\n");
        press(page, "[aria-label='kill B']");
        page.await(".members li", "B dead");
        page.await("#repeated", "[1-9]");
        page.await("#happenings li", "B left playground");
        press(page, "#add");
        page.await(".members li", "B partition 2");
        page.await(".places", "(commit \\d+ · position \\d+\n?){4}");
        page.screenshot(Path.of("target/playground.png"));

        page.find("#protocol").sendKeys("consumer");
        page.await(".group .state", "consumer");
        page.find("#strategy").sendKeys("before");
        page.find("#rate").sendKeys(Keys.chord(Keys.CONTROL, "a"), "300", Keys.ENTER);
        press(page, "#partition");
        page.await("#partitions .number", "4");
        press(page, "[aria-label='stop C']");
        page.await(".members", "^A partitions[^C]* B partitions[^C]*$");
        page.await("#partitions .lag b", "(?m)^\\d{3}");
        assertThat(page.text("#lost")).isEqualTo("0");
        press(page, "[aria-label='kill A']");
        press(page, "[aria-label='kill B']");
        page.await("#lost", "[1-9]");
    }

    @Test
    void itShowsAnyMemberAsTextAndSurvivesItsBroker(Lab lab) throws Exception {
        var cluster = lab.ownCluster("it stops one", 1, Tuning::quick);
        var page = open(lab, "--bootstrap-server " + cluster.connection());
        page.await("#broker", "127");
        assertThat(lab.admin()
                        .listTopics(new ListTopicsOptions().listInternal(true))
                        .names()
                        .get())
                .isEmpty();

        var topic = lab.topic("t", 1);
        var markup = "<img src=x onerror=alert(1)>";
        Generator.orders(lab, topic).send(markup, markup);
        for (var name : List.of("a" + markup, "b")) {
            lab.closeLater(new Run(new ProcessBuilder(
                    "kcat",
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
        page.await(".members li", "a<img .*> partition 0.*\nb idle");
        page.await(".newest", "0 <img .*> <img");
        assertThat(page.text(".name")).isEqualTo(markup);
        assertThat(page.text("img")).isNull();
        assertThat(page.find("#controls").isDisplayed()).isFalse();

        var python =
                "import kafka, sys; list(kafka.KafkaConsumer(sys.argv[1], bootstrap_servers=sys.argv[2], group_id='z', client_id='python'))";
        try (var member = new Run(new ProcessBuilder("/usr/bin/python3", "-c", python, topic, cluster.address(1)))) {
            page.await(".members li", "python partition 0");
        }

        cluster.stopNode(1);
        page.await("#trouble", "broker is away");
        cluster.startNode(1);
        page.await("#trouble", "^$");
    }

    @Test
    void sixtyPartitionsFortyMembersAndFortyGroupsFitThePage(Lab lab) throws IOException {
        var cluster = lab.ownCluster("it counts the groups", 1, node -> {
            Tuning.quick(node);
            node.put("group.consumer.heartbeat.interval.ms", "1000"); // Forty at 100 ms would take a whole core.
        });
        var topic = lab.topic("wide", 60);
        Generator.orders(lab, topic).send(6000);
        for (int group = 1; group < 40; group++) {
            long offset = 60L + group;
            lab.groups()
                    .commit(
                            "team-" + group,
                            topic,
                            IntStream.range(0, 60)
                                    .boxed()
                                    .collect(toMap(partition -> partition, partition -> offset - partition % 7)));
        }
        for (int number = 10; number < 50; number++) {
            var settings = lab.member("class", Protocol.CONSUMER)
                    .with("client.id", "seat-" + number)
                    .with("fetch.max.wait.ms", 500)
                    .with("retry.backoff.ms", 100);
            var member = new GroupMember(settings.properties(), topic, record -> {}, change -> {});
            lab.start(member, member::shutdown);
        }
        var page = open(lab, "--bootstrap-server " + cluster.connection());
        page.await(".chosen .members li", "(seat-\\d+ partitions? .*\n?){40}");
        page.await("#partitions .lag b", "(0\n?){60}");

        assertThat(page.text(".group .name")).hasLineCount(40);
        assertThat(
                        page.run(
                                "return document.documentElement.scrollHeight <= 720 && document.documentElement.scrollWidth <= 1280"))
                .isEqualTo(true);
        page.screenshot(Path.of("target/crowded.png"));
        press(page, "[data-key='team-9'] .choose");
        page.await("#lag-of", "of team-9");
    }
}
