package kafkalab.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import kafkalab.client.cli.Plugins;
import kafkalab.client.cli.Terminal;
import kafkalab.tools.ToolProperties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The output of Apache's default formatter, byte for byte, without a copy of each key and value. */
final class LineFormat implements Format {
    static final String APACHES = "org.apache.kafka.tools.consumer.DefaultMessageFormatter";

    private static final List<String> DESERIALIZERS = Stream.of(
                    "String", "Integer", "Long", "Short", "Double", "Float", "Boolean", "UUID", "Bytes")
            .map(type -> "org.apache.kafka.common.serialization." + type + "Deserializer")
            .toList();
    private static final byte[] PARTITION = "Partition:".getBytes(UTF_8);
    private static final byte[] OFFSET = "Offset:".getBytes(UTF_8);

    /** In the order in which they are printed. */
    private enum Field {
        TIMESTAMP,
        PARTITION,
        OFFSET,
        DELIVERY,
        EPOCH,
        HEADERS,
        KEY,
        VALUE
    }

    private final Field[] fields;
    private final byte[] fieldSeparator;
    private final byte[] lineSeparator;
    private final byte[] headersSeparator;
    private final byte[] nullLiteral;
    private final @Nullable Deserializer<?> keys;
    private final @Nullable Deserializer<?> values;
    private final @Nullable Deserializer<?> headers;
    private boolean hintDue;

    LineFormat(ToolProperties properties) {
        fields = Stream.of(Field.values())
                .filter(field ->
                        properties.flag("print." + field.name().toLowerCase(Locale.ROOT), field == Field.VALUE))
                .toArray(Field[]::new);
        fieldSeparator = properties.text("key.separator").orElse("\t").getBytes(UTF_8);
        lineSeparator = properties.text("line.separator").orElse("\n").getBytes(UTF_8);
        headersSeparator = properties.text("headers.separator").orElse(",").getBytes(UTF_8);
        nullLiteral = properties.text("null.literal").orElse("null").getBytes(UTF_8);
        keys = deserializer(properties, "key.deserializer");
        values = deserializer(properties, "value.deserializer");
        // Apache's help spells it without the s.
        headers = deserializer(
                properties,
                properties.text("header.deserializer").isPresent() ? "header.deserializer" : "headers.deserializer");
        properties.refuseUnknown();
        hintDue = keys == null && Terminal.isOutput();
    }

    private static @Nullable Deserializer<?> deserializer(ToolProperties properties, String name) {
        var settings = properties.below(name + ".");
        var className = properties.text(name);
        if (className.isEmpty()) {
            return null;
        }
        Deserializer<?> deserializer = Plugins.create(className.get(), Deserializer.class, DESERIALIZERS);
        deserializer.configure(settings, name.startsWith("key"));
        return deserializer;
    }

    @Override
    public void write(ConsumerRecord<ByteBuffer, ByteBuffer> record, Output out) {
        for (int i = 0; i < fields.length; i++) {
            switch (fields[i]) {
                case VALUE -> write(record.value(), values, record, out);
                case KEY -> writeKey(record, out);
                case OFFSET -> out.add(OFFSET).add(record.offset());
                case PARTITION -> out.add(PARTITION).add(record.partition());
                case TIMESTAMP ->
                    out.add(
                            record.timestampType() == TimestampType.NO_TIMESTAMP_TYPE
                                    ? "NO_TIMESTAMP"
                                    : record.timestampType() + ":" + record.timestamp());
                case HEADERS -> writeHeaders(record, out);
                // Apache's console consumer passes neither on to its formatter.
                case DELIVERY -> out.add("Delivery:NOT_PRESENT");
                case EPOCH -> out.add("Epoch:NOT_PRESENT");
            }
            out.add(i + 1 < fields.length ? fieldSeparator : lineSeparator);
        }
    }

    private void writeKey(ConsumerRecord<ByteBuffer, ByteBuffer> record, Output out) {
        if (hintDue && record.key() != null) {
            var text = UTF_8.decode(record.key().duplicate()).toString();
            if (!Terminal.escaped(text).equals(text) || text.contains("\uFFFD")) {
                hintDue = false;
                Terminal.notice("These keys are not text. If they are numbers, add:\n  --key-deserializer "
                        + DESERIALIZERS.get(record.key().remaining() == Long.BYTES ? 2 : 1));
            }
        }
        write(record.key(), keys, record, out);
    }

    private void writeHeaders(ConsumerRecord<?, ?> record, Output out) {
        var all = record.headers().toArray();
        if (all.length == 0) {
            out.add("NO_HEADERS");
        }
        for (int i = 0; i < all.length; i++) {
            if (i > 0) {
                out.add(headersSeparator);
            }
            write(Utils.wrapNullable(all[i].value()), headers, record, out.add(all[i].key() + ":"));
        }
    }

    private void write(
            @Nullable ByteBuffer bytes,
            @Nullable Deserializer<?> deserializer,
            ConsumerRecord<?, ?> record,
            Output out) {
        if (bytes == null) {
            out.add(nullLiteral);
        } else if (deserializer == null) {
            out.add(bytes);
        } else {
            var value = deserializer.deserialize(record.topic(), record.headers(), Utils.toArray(bytes));
            out.add(value == null ? nullLiteral : value.toString().getBytes(UTF_8));
        }
    }
}
