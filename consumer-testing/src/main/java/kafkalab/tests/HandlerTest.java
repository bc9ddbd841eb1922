package kafkalab.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

/** The handler alone. A record is a plain object, so this needs no Kafka at all. */
public final class HandlerTest {
    private final List<String> labels = new ArrayList<>();
    private final Shipping shipping = new Shipping(labels::add);

    @Test
    void anOrderGetsALabel() {
        shipping.handle(new ConsumerRecord<>("orders", 0, 7, "ada", "tea"));
        assertThat(labels).containsExactly("Ship offset 7 to ada: tea");
    }

    @Test
    void aTombstoneGetsNone() {
        shipping.handle(new ConsumerRecord<>("orders", 0, 8, "ada", null));
        assertThat(labels).isEmpty();
    }
}
