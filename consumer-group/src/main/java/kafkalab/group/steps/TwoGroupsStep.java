package kafkalab.group.steps;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.crash.Tally;
import kafkalab.producer.data.Generator;

public final class TwoGroupsStep {
    private static final int RECORDS = 400;

    private TwoGroupsStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("two-groups", 4);
        var billing = new Tally();
        var shipping = new Tally();
        var counts = new ConcurrentHashMap<String, Integer>();
        var billers = start(lab, "billing", "AB", topic, billing, counts);
        var shippers = start(lab, "shipping", "CDEF", topic, shipping, counts);
        Member.settle(lab, lab.group("billing"), 4, billers);
        Member.settle(lab, lab.group("shipping"), 4, shippers);

        Generator.orders(lab, topic).send(RECORDS);
        lab.awaitNoLag(lab.group("billing"), topic);
        lab.awaitNoLag(lab.group("shipping"), topic);

        lab.say("400 orders are sent to a topic with four partitions:");
        var table = new Table("group", "member", "partitions", "records");
        billers.forEach(member ->
                table.row("billing", member.name(), Ranges.of(member.owned()), counts.getOrDefault(member.name(), 0)));
        shippers.forEach(member ->
                table.row("shipping", member.name(), Ranges.of(member.owned()), counts.getOrDefault(member.name(), 0)));
        lab.show(table);

        lab.check(
                "Each group handled all 400.",
                List.of(400L, 400L),
                List.of(billing.handled().count(), shipping.handled().count()));
        lab.check(
                "Within a group, no record was handled twice.",
                "none, none",
                billing.repeated() + ", " + shipping.repeated());
        lab.say("Within a group a topic is shared like a queue. Between groups it is a broadcast.");
    }

    private static List<Member> start(
            Lab lab, String group, String names, String topic, Tally tally, Map<String, Integer> counts) {
        return Stream.of(names.split(""))
                .map(name -> Member.start(lab, name, lab.member(lab.group(group)), topic, record -> {
                    tally.handled(record);
                    counts.merge(name, 1, Integer::sum);
                }))
                .toList();
    }
}
