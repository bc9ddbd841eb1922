package kafkalab.group.steps;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.crash.Tally;
import kafkalab.group.GroupMember;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class SlowMemberStep {
    private static final int RECORDS = 20;
    private static final int SMALL_BATCH = 2;
    private static final int POLL_INTERVAL_MS = 1500;
    private static final Duration WORK = Duration.ofMillis(130);

    private SlowMemberStep() {}

    public static void run(Lab lab) {
        lab.say("""
                One partition holds 20 records. A needs 0.13 s for each, and B, who joins meanwhile, is quick.
                max.poll.interval.ms is 1.5 s here; the default is 5 minutes. With max.poll.records=20:""");
        var large = attempt(lab, RECORDS);
        lab.say("With max.poll.records=" + SMALL_BATCH + ":");
        var small = attempt(lab, SMALL_BATCH);

        lab.check(
                "With large batches, A was evicted, and its commit failed.",
                large.kinds().containsAll(List.of(GroupMember.Kind.LOST, GroupMember.Kind.COMMIT_FAILED)),
                "LOST and COMMIT_FAILED",
                large.kinds());
        lab.check(
                "All twenty records were handled twice.",
                "0-19",
                large.tally().repeated().toString());
        lab.check(
                "With small batches, A was not evicted.",
                !small.kinds().contains(GroupMember.Kind.LOST),
                "no LOST",
                small.kinds());
        lab.check(
                "No record was handled twice.", "none", small.tally().repeated().toString());
        lab.say("""
                Heartbeats show that the process lives. Calling poll() shows that it gets on. A consumer that has
                not polled within max.poll.interval.ms leaves its group, while its handler is still at work.""");
    }

    private record Outcome(List<GroupMember.Kind> kinds, Tally tally) {}

    private static Outcome attempt(Lab lab, int batchSize) {
        var topic = lab.topic("slow-" + batchSize, 1);
        var group = lab.group("slow-" + batchSize);
        var tally = Generator.fill(lab.clientSettings(), topic, Feed.ORDERS, RECORDS);
        var settings =
                lab.member(group).with("max.poll.interval.ms", POLL_INTERVAL_MS).with("max.poll.records", batchSize);

        var lastRecord = lab.gate();
        var a = Member.start(lab, "A", settings, topic, record -> {
            Await.pause(WORK);
            if (record.offset() == RECORDS - 1) {
                lastRecord.pass();
            }
            tally.handled(record);
        });
        lab.await("A to start on the records", () -> tally.handlings() > 0);
        var b = Member.start(lab, "B", settings, topic, tally::handled);
        if (WORK.multipliedBy(batchSize).toMillis() > POLL_INTERVAL_MS) {
            lab.awaitNoLag(group, topic); // A's last record lasts until B has taken over, however late that is.
        }
        lastRecord.open();
        lab.awaitNoLag(group, topic);
        lab.awaitGroup(group, 2, 1);

        var news = Stream.concat(a.news().stream(), b.news().stream())
                .sorted(Comparator.comparing(Member.News::at))
                .toList();
        lab.showLines(Stream.concat(
                news.stream()
                        .map(each -> "%6s  %s %s"
                                .formatted(
                                        Figures.seconds(each.at() - news.get(0).at()),
                                        each.member(),
                                        each.change().toString())),
                Stream.of("handled twice: " + tally.repeated())));
        return new Outcome(a.news().stream().map(each -> each.change().kind()).toList(), tally);
    }
}
