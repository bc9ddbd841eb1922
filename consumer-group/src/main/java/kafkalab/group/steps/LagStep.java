package kafkalab.group.steps;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import kafkalab.client.Await;
import kafkalab.client.Pace;
import kafkalab.course.Lab;
import kafkalab.course.view.Figures;
import kafkalab.course.view.Table;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import org.apache.kafka.clients.consumer.ConsumerRecord;

final class LagStep {
    private static final int SENT_PER_SECOND = 1000;
    private static final int HANDLED_PER_SECOND = 500;

    private LagStep() {}

    static void run(Lab lab) {
        var topic = lab.topic("lag", 6);
        var group = lab.group("lag");
        // Small fetches keep the partitions level with each other, and small batches keep the commits fresh.
        var settings = lab.member(group).with("max.partition.fetch.bytes", 2048).with("max.poll.records", 20);
        var generator = lab.closeLater(new Generator(lab.connection().with("batch.size", 1024), topic, Feed.ORDERS));
        var chart = new LagChart();

        Member.start(lab, "A", settings, topic, handlerAtItsLimit());
        lab.awaitGroup(group, 1, 6);
        lab.start(() -> generator.sendSteadily(SENT_PER_SECOND), generator::shutdown);
        lab.await(
                "2,000 records",
                () -> chart.add(1, lab.groups().lag(group, topic)),
                lag -> generator.acknowledgedTotal() > 2000);

        Member.start(lab, "B", settings, topic, handlerAtItsLimit());
        lab.awaitGroup(group, 2, 6);
        long enough = generator.acknowledgedTotal() + 2000;
        lab.await(
                "2,000 more",
                () -> chart.add(2, lab.groups().lag(group, topic)),
                lag -> generator.acknowledgedTotal() > enough);

        Member.start(lab, "C", settings, topic, handlerAtItsLimit());
        lab.awaitGroup(group, 3, 6);
        lab.await("a lag below 150", () -> chart.add(3, lab.groups().lag(group, topic)), lag -> lag < 150);

        lab.say("Lag is the end offset minus the committed offset, summed over the partitions. As measured:");
        lab.show(chart);
        var table = new Table("members", "change in lag, per second");
        List.of(1, 2, 3).forEach(members -> table.row(members, Figures.count(chart.growth(members))));
        lab.show(table);

        lab.check("With one member, lag climbed.", chart.growth(1) > 250, "about 500 a second", chart.growth(1));
        lab.check(
                "With two, it stayed about level: they kept up, but did not catch up.",
                Math.abs(chart.growth(2)) < 250,
                "about 0",
                chart.growth(2));
        lab.check("With three, it drained.", chart.growth(3) < -100, "about -500 a second", chart.growth(3));
        lab.say(
                "To clear a backlog, a group needs more capacity than the producers use. Watch lag's trend, not its size.");
    }

    private static Consumer<ConsumerRecord<String, String>> handlerAtItsLimit() {
        var pace = new Pace(HANDLED_PER_SECOND, Duration.ofMillis(200));
        return record -> Await.pause(pace.untilNextTurn());
    }
}
