package kafkalab.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** The poll loop, on the MockConsumer that comes with kafka-clients. The test plays the broker. */
public final class PollLoopTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    private final MockConsumer<String, String> kafka = new MockConsumer<>("earliest");
    private final List<String> labels = new ArrayList<>();

    @Test
    void itShipsABatchAndCommitsIt() {
        var loop = new CommitFirstMistake(kafka, "orders", new Shipping(labels::add));
        var committed = new HashMap<TopicPartition, OffsetAndMetadata>();

        // Each task runs at the start of one poll, so the test needs no second thread.
        kafka.schedulePollTask(() -> {
            kafka.rebalance(List.of(ORDERS));
            kafka.updateBeginningOffsets(Map.of(ORDERS, 0L));
            kafka.addRecord(new ConsumerRecord<>("orders", 0, 0, "ada", "tea"));
            kafka.addRecord(new ConsumerRecord<>("orders", 0, 1, "ben", "jam"));
        });
        kafka.schedulePollTask(() -> {
            committed.putAll(kafka.committed(Set.of(ORDERS))); // Once closed, the mock no longer tells.
            loop.shutdown();
        });
        loop.run();

        assertThat(labels).hasSize(2);
        assertThat(committed).extractingByKey(ORDERS).returns(2L, OffsetAndMetadata::offset);
        assertThat(kafka.closed()).isTrue();
    }
}
