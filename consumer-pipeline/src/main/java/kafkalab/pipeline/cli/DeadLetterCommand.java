package kafkalab.pipeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.pipeline.DeadLetterConsumer;
import kafkalab.producer.data.Order;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Mixin;

public final class DeadLetterCommand implements ExampleCommand {
    @Mixin
    private OutputOption output = new OutputOption("-dead");

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        output.create(cluster, topic);
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        return new DeadLetterConsumer(
                overrides, overrides, topic, output.of(topic), record -> handler.accept(asOrder(record)));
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
