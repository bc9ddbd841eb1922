package kafkalab.seek;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import kafkalab.broker.Tuning;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.Protocol;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.BrokerExtension;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(BrokerExtension.class)
class SnapshotReaderIT {
    private static final Map<String, String> COMPACT_AT_ONCE =
            Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0");

    @Test
    void aSnapshotOfAnEmptyTopicEndsAndOneOfAMissingTopicThrows(Lab lab) {
        assertThat(snapshot(lab, lab.topic("empty", 3))).isEmpty();
        assertThat(snapshot(lab, lab.topic("empty-table", 3, COMPACT_AT_ONCE))).isEmpty();
        assertThatThrownBy(() -> snapshot(lab, "no-such-topic")).hasMessageContaining("no-such-topic");
    }

    @ParameterizedTest
    @EnumSource
    void itMissesNoKeyThatIsUpdatedAndCompactedDuringTheRead(Protocol protocol, Lab lab) {
        lab.ownCluster("its cleaner must be quick", 1, node -> {
            Tuning.quick(node);
            node.put("log.cleaner.backoff.ms", "20");
        });
        var topic = lab.topic("table", 2, COMPACT_AT_ONCE);
        var producer = lab.closeLater(
                new KafkaProducer<>(lab.clientSettings().properties(), new StringSerializer(), new StringSerializer()));
        write(producer, topic, 0, 5000, 1);

        var table = new ConcurrentHashMap<String, String>();
        var gate = lab.gate();
        var settings = lab.clientSettings().with("max.partition.fetch.bytes", 1).with("group.protocol", protocol);
        var reader = new SnapshotReader(settings.properties(), topic, record -> {
            gate.pass();
            table.put(record.key(), record.value());
        });
        var running = lab.start(reader, reader::shutdown);
        lab.await("the first record", () -> gate.arrivals() > 0);
        write(producer, topic, 4000, 5000, 2);
        write(producer, topic, 0, 2, 3); // The cleaner leaves each partition's newest file alone.
        lab.await("compaction", () -> snapshot(lab, topic).size(), size -> size == 5002);
        gate.open();
        lab.await("the reader to end", running::hasEnded);

        assertThat(table).hasSize(5000).containsEntry("0", "3").containsEntry("3999", "1");
        assertThat(IntStream.range(4000, 5000)).allMatch(key -> "2".equals(table.get(key.toString())));
    }

    @Test
    void itEndsAlthoughATransactionFollowsEveryRecordThatItReads(Lab lab) {
        var topic = lab.topic("busy", 1, Map.of("cleanup.policy", "compact"));
        var writer =
                lab.closeLater(new Generator(lab.clientSettings().with("transactional.id", topic), topic, Feed.ORDERS));
        writer.sendInTransaction(3, true);
        lab.await(
                "the marker",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).equals(Map.of(0, 4L)));

        var offsets = new ArrayList<Long>();
        var reader = new SnapshotReader(lab.clientSettings().properties(), topic, record -> {
            offsets.add(record.offset());
            writer.sendInTransaction(1, true);
        });
        var running = lab.start(reader, reader::shutdown);
        lab.await("the reader to end", running::hasEnded);
        running.stop();

        assertThat(offsets).startsWith(0L, 1L, 2L);
    }

    @Test
    void itEndsAlthoughTheWritersAreFasterThanItIs(Lab lab) {
        var topic = lab.topic("outpaced", 1, Map.of("cleanup.policy", "compact"));
        var transactional = lab.clientSettings().with("transactional.id", topic);
        lab.closeLater(new Generator(transactional, topic, Feed.ORDERS)).sendInTransaction(3, true);
        lab.await(
                "the marker",
                () -> lab.topics().offsets(topic, OffsetSpec.latest()).equals(Map.of(0, 4L)));

        var writer = Generator.orders(lab, topic);
        var offsets = new ArrayList<Long>();
        var settings = lab.clientSettings().with("max.partition.fetch.bytes", 1);
        var reader = new SnapshotReader(settings.properties(), topic, record -> {
            offsets.add(record.offset());
            writer.send(1);
            writer.send(1);
        });
        var running = lab.start(reader, reader::shutdown);
        lab.await("the reader to end", running::hasEnded);
        running.stop();

        assertThat(offsets).startsWith(0L, 1L, 2L);
    }

    /** Each version is a second newer than the one before, and so starts a new file. */
    private static void write(KafkaProducer<String, String> producer, String topic, int from, int to, int version) {
        IntStream.range(from, to)
                .mapToObj(key -> producer.send(new ProducerRecord<>(
                        topic, key % 2, version * 1000L, String.valueOf(key), String.valueOf(version))))
                .toList()
                .forEach(Await::result);
    }

    private static List<ConsumerRecord<String, String>> snapshot(Lab lab, String topic) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        new SnapshotReader(lab.clientSettings().properties(), topic, records::add).run();
        return records;
    }
}
