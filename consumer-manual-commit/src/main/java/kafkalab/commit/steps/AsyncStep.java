package kafkalab.commit.steps;

import java.util.List;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.Table;
import kafkalab.commit.AsyncCommitConsumer;
import kafkalab.commit.AtLeastOnceConsumer;
import kafkalab.course.ExampleThread;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class AsyncStep {
    private static final int RECORDS = 50_000;
    private static final int FEW = 500;

    private AsyncStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("async", 1);
        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, RECORDS);

        var perRecord = commitSync(lab, topic, 1, FEW);
        var perBatch = commitSync(lab, topic, 100, RECORDS);

        var async = new CommitMeter();
        var example = new AsyncCommitConsumer(
                async.addTo(lab.member(lab.group("async")).with("max.poll.records", 100)), topic, async::handle);
        measure(lab, lab.start(example, example::shutdown), async, RECORDS);

        lab.say(
                "The handler does nothing, so the commits are all the cost. Records at risk are those that a crash could repeat.");
        var table = new Table("commit", "records a second", "most records at risk");
        table.row(
                "commitSync, each record", Figures.count(perRecord.perSecond()), Figures.count(perRecord.mostAtRisk()));
        table.row(
                "commitSync, each batch of 100",
                Figures.count(perBatch.perSecond()),
                Figures.count(perBatch.mostAtRisk()));
        table.row(
                "commitAsync, each batch of 100", Figures.count(async.perSecond()), Figures.count(async.mostAtRisk()));
        lab.show(table);

        lab.check(
                "A commit for each batch was several times as fast as one for each record.",
                perBatch.perSecond() > 3 * perRecord.perSecond(),
                "3x or more",
                Figures.times(perBatch.perSecond() / perRecord.perSecond()));
        lab.check(
                "With commitSync, one record or one batch was at risk.",
                List.of(1L, 100L),
                List.of(perRecord.mostAtRisk(), perBatch.mostAtRisk()));
        lab.check("With commitAsync, more than a batch was.", async.mostAtRisk() > 100, "over 100", async.mostAtRisk());
        lab.check(
                "Its last commit, which it waited for, left nothing to repeat.",
                0L,
                lab.groups().lag(lab.group("async"), topic));
        lab.say("""
                Each commitSync is a round trip to the broker, which costs far more over a network than here.
                Start with one for each batch, and go asynchronous only if you measure that it holds you up.""");
    }

    private static CommitMeter commitSync(Lab lab, String topic, int batchSize, int records) {
        var gauge = new CommitMeter();
        var settings = lab.member(lab.group("sync-" + batchSize)).with("max.poll.records", batchSize);
        var example = new AtLeastOnceConsumer(gauge.addTo(settings), topic, gauge::handle);
        measure(lab, lab.start(example, example::shutdown), gauge, records);
        return gauge;
    }

    private static void measure(Lab lab, ExampleThread consumer, CommitMeter gauge, int records) {
        lab.await(records + " records", gauge::handled, handled -> handled >= records);
        consumer.stop();
    }
}
