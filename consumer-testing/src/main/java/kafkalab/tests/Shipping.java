package kafkalab.tests;

import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The work that the tests in this lesson are about: it prints a label for each order. */
public final class Shipping {
    private final Consumer<String> printer;

    public Shipping(Consumer<String> printer) {
        this.printer = printer;
    }

    public void handle(ConsumerRecord<String, String> order) {
        if (order.value() != null) { // A tombstone has no value, and there is nothing to ship.
            printer.accept("Ship offset " + order.offset() + " to " + order.key() + ": " + order.value());
        }
    }
}
