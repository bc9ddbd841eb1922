package kafkalab.pipeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOError;
import java.util.Optional;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.pipeline.DeadLetterConsumer;
import kafkalab.producer.data.Order;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;

@Command(description = "Print orders, and set aside the records that are not orders.")
public final class DeadLetterCommand extends WritingCommand {
    public DeadLetterCommand() {
        super("-dead");
    }

    public static void main(String[] args) {
        launch("DeadLetterConsumer", DeadLetterCommand::new, args);
    }

    @Override
    protected Example example(ClientSettings settings, Consumer<ConsumerRecord<String, String>> handler) {
        var example = new DeadLetterConsumer(settings.properties(), settings.properties(), topic, output(), record -> {
            var order = asOrder(record);
            try {
                handler.accept(order);
            } catch (LabException e) {
                if (!System.out.checkError()) {
                    throw e;
                }
                throw new IOError(e); // A closed output is no outage that will pass. An Error ends the run.
            }
        });
        return new Example(example, example::shutdown);
    }

    /** Throws BadRecord unless the value is an order or a tombstone. */
    public static ConsumerRecord<String, String> asOrder(ConsumerRecord<byte[], byte[]> record) {
        var value = record.value() == null ? null : new String(record.value(), UTF_8);
        try {
            Optional.ofNullable(value).ifPresent(Order::parse);
        } catch (IllegalArgumentException e) {
            throw new DeadLetterConsumer.BadRecord(e);
        }
        return new ConsumerRecord<>(record.topic(), record.partition(), record.offset(), null, value);
    }
}
