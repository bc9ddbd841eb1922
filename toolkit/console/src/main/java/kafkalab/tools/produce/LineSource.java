package kafkalab.tools.produce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cli.TextInput;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The lines of stdin. A bad one ends a file; someone who is typing is told, and can go on. */
record LineSource(LineParser parser, Optional<Charset> encoding, int limit) implements RecordSource {
    private static final boolean PROMPT = Terminal.isInput() && Terminal.isOutput();

    @Override
    public void readAll(ObjLongConsumer<ProducerRecord<byte[], byte[]>> sink) throws IOException {
        prompt();
        var lines = new Lines(TextInput.of(System.in, encoding.orElse(UTF_8)), limit);
        for (long number = 1; ; number++) {
            try {
                var line = lines.next();
                if (line == null) {
                    return;
                }
                if (number == 1 && encoding.isEmpty()) {
                    refuseUnmarkedUtf16(line);
                }
                var record = parser.parse(line);
                if (record != null) {
                    sink.accept(record, number);
                }
            } catch (BadLine e) {
                var failure = new LabException("Line " + number + " " + e.getMessage(), e.cure);
                if (!Terminal.isInput() || lines.isStuck()) {
                    throw failure;
                }
                Terminal.notice(failure.getMessage() + " The line was not sent.");
            }
            prompt();
        }
    }

    /** To a UTF-8 reader it is valid text, with a zero between every two letters. */
    private static void refuseUnmarkedUtf16(byte[] line) {
        if (new String(line, UTF_8).matches("(?s)\0?[^\0]\0([^\0]\0.*)?")) {
            throw new BadLine(
                    "looks like UTF-16 without a byte-order mark.",
                    "Say which it is: --encoding UTF-16LE, UTF-16BE or UTF-8.");
        }
    }

    private static void prompt() {
        if (PROMPT) {
            System.out.print(">");
            System.out.flush();
        }
    }
}
