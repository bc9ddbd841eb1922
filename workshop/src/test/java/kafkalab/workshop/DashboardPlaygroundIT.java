package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;
import org.openqa.selenium.Keys;

/** The playground in a real browser. */
@Tag("tools")
@Isolated("It has seconds to catch a member in the middle of a batch, or dead and still in its group.")
@ExtendWith(BrokerExtension.class)
class DashboardPlaygroundIT {
    private static void typeRate(Browser page, String rate) {
        page.find("#rate").sendKeys(Keys.chord(Keys.CONTROL, "a"), rate, Keys.ENTER);
    }

    private static void awaitValue(Browser page, String id, String value) {
        page.awaitTrue("document.getElementById('%s').dataset.inForce === '%s'".formatted(id, value));
        page.awaitTrue("document.getElementById('%s').value === '%s'".formatted(id, value));
    }

    /** Kills from inside the page, in the very moment in which the member is seen in the middle of a batch. */
    private static String killMidBatch(Browser page, String name, String holds) {
        page.awaitTrue("""
                (row => /%s/.test(row.querySelector('.holds').textContent)
                  && (row.querySelector('.kill').click(), true))(document.querySelector('#members [data-key=%s]'))""".formatted(holds, name));
        page.await("#news", "^" + name + " was killed");
        return page.text("#news");
    }

    @Test
    void afterQuickChangesAKillCostsWhatTheChosenWayToCommitSays(Lab lab) throws IOException {
        var page = RunningDashboard.start(lab, "--playground").page();
        page.await("#members li", "A partitions 0 1 2 3");
        page.await("#capacity:not(.short)", "^capacity 25$");
        page.find("#strategy").sendKeys(Keys.END);
        var keys = page.pointer();
        for (int press = 0; press < 3; press++) {
            keys.pause(Duration.ofMillis(200)).sendKeys(Keys.UP);
        }
        keys.perform();
        page.awaitRefreshes(2);
        awaitValue(page, "strategy", "after");
        page.press("#add");
        page.await("#members li", "A partitions \\d \\d .*\nB partitions");
        page.press("[aria-label='slow A']");
        page.await("#capacity", "^capacity 27$");

        var news = killMidBatch(page, "A", "^[5-9] in hand, [1-9]");
        assertThat(news).containsPattern("\\d records? will be repeated").doesNotContain("lost");
        page.await("#partitions .owner.dead", "^A\nA$");
        page.await("#members li", "A dead");
        page.await("#happenings li", "A left playground");
        page.await("#repeated", "^" + news.replaceAll("\\D", "") + "$");
        assertThat(page.text("#lost")).isEqualTo("0");

        page.find("#protocol").sendKeys(Keys.DOWN);
        page.find("#strategy").sendKeys(Keys.DOWN);
        page.await("#state", "consumer");
        page.awaitRefreshes(2);
        awaitValue(page, "strategy", "before");
        page.press("[aria-label='slow B']");
        page.await("#capacity.short", "^capacity 2$");
        page.press("#add");
        page.await("#members li", "A partitions .*\nB partitions");
        page.run("""
                const lost = document.getElementById('lost');
                window.counts = [lost.textContent];
                new MutationObserver(() => counts.push(lost.textContent)).observe(lost, {childList: true});""");
        news = killMidBatch(page, "B", "^[6-9] in hand");
        assertThat(news).containsPattern("\\d records? lost").doesNotContain("repeated");
        page.press("#add");
        page.await("#members li", "^A partitions .*\n[BC] partitions .*$");
        page.await(".places", "(commit \\d+ · position \\d+\n?){4}");
        page.awaitRefreshes(5);
        assertThat(page.run("return counts.join()")).isEqualTo("0," + news.replaceAll("\\D", ""));
        assertThat(page.clipped("html, #news, #partitions, .holds, .places")).isEmpty();
        page.screenshot("playground");
    }

    @Test
    void controlsFollowASecondTabAndRowsStayUnderThePointer(Lab lab) throws IOException {
        var dashboard = RunningDashboard.start(lab, "--playground");
        var page = dashboard.page();
        awaitValue(page, "rate", "20");
        typeRate(page, "5000");
        page.await("#trouble", "The rate is from 0 to 1000");
        awaitValue(page, "rate", "20");

        var first = page.tab();
        page.find("#strategy").sendKeys(Keys.HOME);
        page.openTab(dashboard.address());
        awaitValue(page, "rate", "20");
        typeRate(page, "30");
        page.find("#strategy").sendKeys(Keys.END);
        page.switchTo(first);
        awaitValue(page, "rate", "30");
        awaitValue(page, "strategy", "periodic");
        assertThat(page.run("return document.activeElement.id")).isEqualTo("strategy");

        page.press("#add");
        for (int partitions = 4; partitions < 12; partitions++) {
            page.press("#partition");
        }
        page.await("#partitions .owner", "^(A\n){6}(B\n?){6}$");
        assertThat(page.clipped("html, #partitions, .holds, .places")).isEmpty();
        page.screenshot("playground-12");

        page.run("""
                const members = document.getElementById('members');
                window.seen = '';
                new MutationObserver(() => seen += members.textContent).observe(members, {childList: true, subtree: true});""");
        page.press("[aria-label='slow A']");
        page.await("#capacity", "^capacity 27$");
        page.await(
                "#members [data-key=A] .holds", "^[7-9] in hand"); // It finishes these first, so it is seen stopping.
        page.pointer().click(page.find("[aria-label='stop A']")).perform();
        lab.await("B to take over", () -> {
            page.pointer().moveByOffset(1, 0).moveByOffset(-1, 0).perform();
            return page.text("#partitions .owner").matches("(B\n?){12}");
        });
        page.pointer().click().perform();
        page.awaitRefreshes(3);
        assertThat(page.text("#members [data-key=B] .owns")).startsWith("partitions");
        assertThat((String) page.run("return seen")).contains("stopping").doesNotContain("starting");

        page.pointer().moveToLocation(5, 5).perform();
        page.await("#members .owner", "^B$");
        assertThat(page.text("#lost") + page.text("#repeated")).isEqualTo("00");
    }
}
