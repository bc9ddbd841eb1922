package kafkalab.group.steps;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Table;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.group.ShareMember;
import kafkalab.producer.data.Generator;

public final class ShareGroupStep {
    private static final int RECORDS = 16;
    private static final List<String> NAMES = List.of("A", "B", "C", "D");

    private record Done(String member, long offset, int delivery) {}

    private ShareGroupStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("share", 1);
        var group = lab.group("share");
        lab.configureGroup(group, "share.auto.offset.reset", "earliest");
        Generator.orders(lab, topic).send(RECORDS);

        var done = new CopyOnWriteArrayList<Done>();
        var gate = lab.gate();
        for (var name : NAMES) {
            var settings = lab.clientSettings()
                    .with("group.id", group)
                    .with("client.id", name)
                    .without("group.protocol");
            var member = new ShareMember(settings.properties(), topic, record -> {
                gate.pass();
                int delivery = record.deliveryCount().orElseThrow();
                Await.pause(Duration.ofMillis(50));
                if (record.offset() == 0 && delivery == 1) {
                    Await.until(Duration.ofSeconds(20), () -> !done.isEmpty()); // It is slower than the others.
                    throw new IllegalStateException("a passing fault");
                }
                done.add(new Done(name, record.offset(), delivery));
            });
            lab.start(member, member::shutdown);
        }
        int atOnce = lab.await("all four to hold a record", gate::arrivals, holding -> holding >= NAMES.size());
        gate.open();
        lab.awaitRecords(RECORDS, done);

        lab.say("""
                This step is about share groups, which have a protocol of their own. One partition holds 16
                records, and the first attempt at offset 0 throws.""");
        var table = new Table("member", "offsets finished");
        NAMES.forEach(name -> table.row(
                name, offsets(done.stream().filter(each -> each.member().equals(name)))));
        lab.show(table.row("in all", offsets(done.stream())));

        var redelivered = offsets(done.stream().filter(each -> each.delivery() > 1));
        lab.check("Four members held records of the one partition at the same time.", 4, atOnce);
        lab.check("The released record was delivered again, and no other was.", List.of(0L), redelivered);
        lab.check(
                "Every record was finished once.",
                "0-15",
                Ranges.of(offsets(done.stream()).stream().sorted().toList()));
        lab.check(
                "Order was given up: offset 0 was not the first to be finished.",
                done.get(0).offset() != 0,
                "a later offset first",
                0);
        lab.say("A share group is a work queue. Use it for jobs that are independent of each other.");
    }

    private static List<Long> offsets(Stream<Done> done) {
        return done.map(Done::offset).toList();
    }
}
