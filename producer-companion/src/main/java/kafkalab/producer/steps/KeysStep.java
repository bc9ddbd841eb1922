package kafkalab.producer.steps;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.SampleProducer;

public final class KeysStep {
    private static final int KEYS = 8;

    private KeysStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("keys", 3);
        var first = partitionOfEachKey(lab, topic);
        var second = partitionOfEachKey(lab, topic);
        lab.topics().grow(topic, 4);
        var afterGrowing = partitionOfEachKey(lab, topic);

        lab.say(
                "Three producers, one after another, send the same keys. Each cell is the partition that a key went to:");
        var table = new Table("key", "3 partitions", "3 partitions again", "4 partitions", "");
        first.forEach((key, partition) -> table.row(
                key,
                partition,
                second.get(key),
                afterGrowing.get(key),
                partition.equals(afterGrowing.get(key)) ? "" : "moved"));
        lab.show(table);
        lab.check("With the same number of partitions, every key went to the same partition again.", first, second);
        lab.check(
                "With one more partition, some keys went elsewhere.",
                !first.equals(afterGrowing),
                "a key that moved",
                "none did");
        lab.say("""
                The producer hashes the key's bytes and divides by the number of partitions; the remainder
                is the partition. Old records stay where they are, so after a topic grows, one key's records
                can be in two partitions, and nothing keeps them in order.""");
    }

    private static Map<Integer, Integer> partitionOfEachKey(Lab lab, String topic) {
        var partitions = new ConcurrentSkipListMap<Integer, Integer>();
        new SampleProducer(
                        lab.clientSettings().properties(),
                        topic,
                        KEYS,
                        ack -> partitions.put(ack.key(), ack.partition()))
                .run();
        return partitions;
    }
}
