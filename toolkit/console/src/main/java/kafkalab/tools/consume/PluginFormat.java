package kafkalab.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kafkalab.client.cli.Plugins;
import kafkalab.tools.ToolProperties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.utils.Utils;

/** Any MessageFormatter, such as the one of Apache's that reads __consumer_offsets. */
final class PluginFormat implements Format {
    private static final List<String> APACHES = Stream.of(
                    "Default", "Offsets", "GroupMetadata", "TransactionLog", "ShareGroup", "NoOp", "Logging")
            .map(name -> "org.apache.kafka.tools.consumer." + name + "MessageFormatter")
            .toList();

    private final MessageFormatter formatter;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final PrintStream printer = new PrintStream(written, false, UTF_8);

    PluginFormat(String className, ToolProperties properties) {
        formatter = Plugins.create(className, MessageFormatter.class, APACHES);
        formatter.configure(properties.below(""));
    }

    @Override
    public void write(ConsumerRecord<ByteBuffer, ByteBuffer> record, Output out) {
        written.reset();
        formatter.writeTo(
                new ConsumerRecord<>(
                        record.topic(),
                        record.partition(),
                        record.offset(),
                        record.timestamp(),
                        record.timestampType(),
                        0,
                        0,
                        Utils.toNullableArray(record.key()),
                        Utils.toNullableArray(record.value()),
                        record.headers(),
                        Optional.empty()),
                printer);
        out.add(written.toByteArray());
    }

    @Override
    public void close() {
        formatter.close();
    }
}
