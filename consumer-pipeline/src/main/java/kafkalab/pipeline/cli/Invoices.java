package kafkalab.pipeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import java.util.function.Function;
import kafkalab.client.cli.LabException;
import kafkalab.producer.data.Order;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The transformation that the commands and steps use: an order becomes an invoice. */
public final class Invoices {
    private Invoices() {}

    /** The headers say where it came from, under the names that a dead letter uses. A tombstone stays one. */
    public static ProducerRecord<String, String> of(ConsumerRecord<String, String> record, String topic) {
        var invoice = new ProducerRecord<>(
                topic, record.key(), record.value() == null ? null : text(Order.parse(record.value())));
        invoice.headers()
                .add("original.partition", String.valueOf(record.partition()).getBytes(UTF_8))
                .add("original.offset", String.valueOf(record.offset()).getBytes(UTF_8));
        return invoice;
    }

    /** Lets the handler see each record first. */
    static Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> after(
            Consumer<ConsumerRecord<String, String>> handler, String topic) {
        return record -> {
            handler.accept(record);
            try {
                return of(record, topic);
            } catch (IllegalArgumentException e) {
                throw new LabException(
                        "Offset " + record.offset() + " of partition " + record.partition()
                                + " is not an order in JSON, and blocks its partition.",
                        "DeadLetterConsumer shows how to set such a record aside.");
            }
        };
    }

    private static String text(Order order) {
        return "Invoice " + order.id() + ": " + order.cents() + " cents for " + order.item();
    }
}
