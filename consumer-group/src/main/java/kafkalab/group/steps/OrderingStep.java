package kafkalab.group.steps;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import kafkalab.client.cli.Table;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.producer.data.Order;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public final class OrderingStep {
    private static final int RECORDS = 12;

    private OrderingStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("ordering", 2);
        var group = lab.group("ordering");
        var handled = new CopyOnWriteArrayList<ConsumerRecord<String, String>>();
        var slow = Member.start(lab, "A", lab.member(group), topic, record -> {
            if (record.offset() == 0) { // Its first order takes until B has done its half.
                Await.until(Duration.ofSeconds(10), () -> handled.size() >= RECORDS / 2);
            }
            handled.add(record);
        });
        var quick = Member.start(lab, "B", lab.member(group), topic, handled::add);
        Member.settle(lab, group, 2, List.of(slow, quick));

        Generator.fill(lab.clientSettings(), topic, Feed.ORDERS.withKeys(Feed.Keys.SPREAD, 4), RECORDS);
        lab.awaitRecords(RECORDS, handled);

        var byKey = handled.stream().collect(groupingBy(ConsumerRecord::key, TreeMap::new, Collectors.toList()));
        lab.say("Orders 1 to 12 are sent in that order, for four customers. Member A is slow, and B is quick.");
        lab.show("handled in this order: " + ids(handled));
        var table = new Table("key", "partition", "member", "its orders, as handled");
        byKey.forEach((key, records) -> {
            int partition = records.get(0).partition();
            table.row(key, partition, slow.owned().contains(partition) ? "A" : "B", ids(records));
        });
        lab.show(table);

        lab.check(
                "Each customer's orders were handled in the order they were sent.",
                byKey.values().stream().allMatch(OrderingStep::inOrder),
                "rising numbers for each key",
                table);
        lab.check("Across customers they were not.", !inOrder(handled), "another order than 1 to 12", ids(handled));
        lab.say("Order holds within a partition, and so within a key. Partitions do not wait for each other.");
    }

    private static List<Long> ids(List<ConsumerRecord<String, String>> records) {
        return records.stream().map(record -> Order.parse(record.value()).id()).toList();
    }

    private static boolean inOrder(List<ConsumerRecord<String, String>> records) {
        return ids(records).equals(ids(records).stream().sorted().toList());
    }
}
