package kafkalab.crash.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Splits a stream into lines, without NUL bytes, and never waits for it. A line without end is cut, outside any number. */
public final class LineReader {
    private static final int LONGEST_LINE = 1 << 20;
    private static final int LONGEST_NUMBER = 100;

    private final InputStream stream;
    private final Consumer<String> listener;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    public LineReader(InputStream stream, Consumer<String> listener) {
        this.stream = stream;
        this.listener = listener;
    }

    /** Takes what is there, up to that many bytes. Returns whether there was anything. */
    public boolean read(int most) throws IOException {
        var bytes = new byte[Math.min(most, stream.available())];
        int length = bytes.length == 0 ? 0 : stream.read(bytes);
        for (int i = 0; i < length; i++) {
            if (bytes[i] == '\n') {
                endLine();
            } else if (bytes[i] != 0) {
                line.write(bytes[i]);
            }
        }
        if (line.size() > LONGEST_LINE) {
            var text = line.toString(UTF_8);
            int cut = Math.max(
                    text.length() - LONGEST_NUMBER,
                    StringUtils.stripEnd(text, "0123456789").length());
            listener.accept(text.substring(0, cut));
            line.reset();
            line.writeBytes(text.substring(cut).getBytes(UTF_8));
        }
        return length > 0;
    }

    /** Returns whether a line had been begun. */
    public boolean endLine() {
        boolean begun = line.size() > 0;
        if (begun) {
            listener.accept(line.toString(UTF_8));
            line.reset();
        }
        return begun;
    }
}
