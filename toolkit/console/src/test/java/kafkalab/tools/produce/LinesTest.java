package kafkalab.tools.produce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import kafkalab.client.cli.TextInput;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.tools.ToolProperties;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.tools.LineMessageReader;
import org.junit.jupiter.api.Test;

class LinesTest {
    /** Gives a few bytes at a time, as a pipe may. */
    private static InputStream trickle(byte[] bytes, int step) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, step));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }

    private static List<byte[]> lines(InputStream bytes) throws IOException {
        var lines = new Lines(TextInput.of(bytes, UTF_8), 1_000_000);
        var all = new ArrayList<byte[]>();
        for (byte[] line; (line = lines.next()) != null; ) {
            all.add(line);
        }
        return all;
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.of("a", "zoë", "😀", "\n", "\r", "\r\n", "\t", ":", ",", "=>", "NULL", " ")
                .list()
                .ofMaxSize(30)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void everyMarkedEncodingGivesTheSameLinesHoweverItArrives(
            @ForAll("text") String text, @ForAll @IntRange(min = 1, max = 9) int step) throws IOException {
        for (var encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            assertThat(lines(trickle(("\uFEFF" + text).getBytes(encoding), step)))
                    .map(line -> new String(line, UTF_8))
                    .isEqualTo(text.lines().toList());
        }
    }

    @Test
    void longInputCrossesItsBuffersIntact() throws IOException {
        var text = "😀".repeat(100_001) + "\r\n" + "xy😀\r\n".repeat(50_000);
        for (var encoding : List.of("UTF-8", "UTF-16LE")) {
            assertThat(lines(new ByteArrayInputStream(("\uFEFF" + text).getBytes(encoding))).stream()
                            .map(line -> new String(line, UTF_8))
                            .toList())
                    .isEqualTo(text.lines().toList());
        }
    }

    @Test
    void anEndlessLineIsRefusedAtTheLimit() {
        var endless = new InfiniteCircularInputStream(new byte[] {'x'});
        assertThatThrownBy(() -> lines(endless)).hasMessageContaining("longer than 1000000 bytes");
    }

    @Provide
    Arbitrary<Set<String>> options() {
        return Arbitraries.of(
                        "parse.key=true",
                        "parse.headers=true",
                        "ignore.error=true",
                        "key.separator==>",
                        "null.marker=NULL",
                        "headers.delimiter= ")
                .set();
    }

    @Property(seed = "1", tries = 2000)
    void aLineBecomesTheRecordThatApachesReaderMakes(
            @ForAll("text") String text, @ForAll("options") Set<String> options) {
        var line = "x" + text.replaceAll("[\r\n]", "");
        var properties = new ToolProperties("", null, Map.of(), List.copyOf(options));
        var settings = new HashMap<>(ConnectionOptions.pairs("", List.copyOf(options)));
        settings.put("topic", "t");
        var apaches = new LineMessageReader();
        apaches.configure(settings);

        assertThat(outcome(() -> new LineParser("t", properties).parse(line.getBytes(UTF_8))))
                .isEqualTo(outcome(() -> apaches.readRecords(new ByteArrayInputStream(line.getBytes(UTF_8)))
                        .next()));
    }

    private static String outcome(Supplier<ProducerRecord<byte[], byte[]>> parse) {
        try {
            var record = parse.get();
            return Arrays.toString(record.key()) + Arrays.toString(record.value()) + record.headers();
        } catch (BadLine | KafkaException e) {
            return "refused";
        }
    }
}
