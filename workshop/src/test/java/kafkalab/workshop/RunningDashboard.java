package kafkalab.workshop;

import java.util.regex.Pattern;
import kafkalab.course.Lab;
import kafkalab.testing.Run;

/** {@code lab dashboard}, and a browser at the address that it printed. Both end with the test. */
record RunningDashboard(Run run, Browser page) {
    static RunningDashboard start(Lab lab, String options) {
        var run = Run.lab("dashboard --port 0", options);
        lab.closeLater(run::interrupt);
        var page = lab.closeLater(new Browser());
        page.open(address(run.awaitText("ready")));
        return new RunningDashboard(run, page);
    }

    static String address(Run dashboard) {
        return Pattern.compile("http://\\S+")
                .matcher(dashboard.out())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    String address() {
        return address(run);
    }

    void chooseGroup(String name) {
        page.press("#groups [data-key='" + name + "'] .choose");
        page.await("#members-of", "^of " + Pattern.quote(name) + "$");
    }

    void chooseTopic(String name) {
        page.find("#topic option[data-key='" + name + "']").click();
    }

    /** Waits until the chart's values, joined by commas and with "gap" for none, match. */
    void awaitChart(String regex) {
        page.run("import('./history.js').then(module => window.drawn = module.chart)");
        page.awaitTrue("window.drawn && /" + regex + "/.test(drawn.data[1].map(lag => lag ?? 'gap').join())");
    }
}
