package kafkalab.tools.consume;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import kafkalab.tools.ToolProperties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Utils;

class LineFormatTest {
    @Provide
    Arbitrary<Set<String>> options() {
        return Arbitraries.of(
                        "print.key=true",
                        "print.value=false",
                        "print.offset=true",
                        "print.partition=TRUE",
                        "print.timestamp=true",
                        "print.headers=true",
                        "print.epoch=true",
                        "print.delivery=true",
                        "key.separator= → ",
                        "line.separator=",
                        "headers.separator=;;",
                        "null.literal=nil",
                        "value.deserializer=" + StringDeserializer.class.getName(),
                        "headers.deserializer=" + StringDeserializer.class.getName())
                .set();
    }

    @Provide
    Arbitrary<byte[]> bytes() {
        return Arbitraries.bytes().array(byte[].class).ofMaxSize(8).injectNull(0.2);
    }

    @Property(seed = "1", tries = 1000)
    void itWritesWhatApachesFormatterWrites(
            @ForAll("options") Set<String> options,
            @ForAll("bytes") byte[] key,
            @ForAll("bytes") byte[] value,
            @ForAll @Size(max = 3) List<@From("bytes") byte[]> headerValues,
            @ForAll @LongRange long offset,
            @ForAll TimestampType type) {
        var headers = new RecordHeaders();
        headerValues.forEach(each -> headers.add("zoë", each));
        var record = new ConsumerRecord<>(
                "t",
                12,
                offset,
                1234,
                type,
                0,
                0,
                Utils.wrapNullable(key),
                Utils.wrapNullable(value),
                headers,
                Optional.of(3));
        Supplier<ToolProperties> properties = () -> new ToolProperties("", null, Map.of(), List.copyOf(options));

        assertThat(written(new LineFormat(properties.get()), record))
                .isEqualTo(written(new PluginFormat(LineFormat.APACHES, properties.get()), record));
    }

    private static byte[] written(Format format, ConsumerRecord<ByteBuffer, ByteBuffer> record) {
        var bytes = new ByteArrayOutputStream();
        var out = new Output(bytes);
        format.write(record, out);
        out.flush();
        return bytes.toByteArray();
    }
}
