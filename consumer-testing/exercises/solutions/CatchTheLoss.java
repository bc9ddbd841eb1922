package solutions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * This test is green for any poll loop, even one that loses records when the handler throws. Add a
 * test that fails for every such loop, and passes for every loop that loses nothing.
 */
public class CatchTheLoss {
    /** It runs until the mock is empty or the handler throws. The check puts other loops here, right and wrong. */
    static BiConsumer<MockConsumer<String, String>, Consumer<ConsumerRecord<String, String>>> pollLoop =
            (kafka, handler) -> {
                kafka.poll(Duration.ZERO).forEach(handler);
                kafka.commitSync();
            };

    private final TopicPartition orders = new TopicPartition("orders", 0);
    private final MockConsumer<String, String> kafka = new MockConsumer<>("earliest");

    @BeforeEach
    void fiveOrdersAreWaiting() {
        kafka.assign(List.of(orders));
        kafka.updateBeginningOffsets(Map.of(orders, 0L));
        for (int offset = 0; offset < 5; offset++) {
            kafka.addRecord(new ConsumerRecord<>("orders", 0, offset, "ada", "tea"));
        }
    }

    private long committed() {
        var commit = kafka.committed(Set.of(orders)).get(orders);
        return commit == null ? 0 : commit.offset();
    }

    @Test
    void itHandlesAndCommitsEverything() {
        var handled = new ArrayList<Long>();
        pollLoop.accept(kafka, record -> handled.add(record.offset()));
        assertThat(handled).containsExactly(0L, 1L, 2L, 3L, 4L);
        assertThat(committed()).isEqualTo(5);
    }

    @Test
    void itNeverCommitsPastARecordThatFailed() {
        try {
            pollLoop.accept(kafka, record -> {
                if (record.offset() == 3) {
                    throw new IllegalStateException("the database is down");
                }
            });
        } catch (IllegalStateException e) {
            // Whether the loop ends with it does not matter here. What it has committed does.
        }
        assertThat(committed()).isLessThanOrEqualTo(3);
    }
}
