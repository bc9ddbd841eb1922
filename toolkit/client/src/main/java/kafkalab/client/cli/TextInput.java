package kafkalab.client.cli;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Bytes that are text, with the encoding that a byte-order mark names. The mark itself is dropped. */
public record TextInput(InputStream bytes, Charset charset) {
    public static TextInput of(InputStream source, Charset unmarked) throws IOException {
        // Looking for a mark waits for three bytes, which a typed line may not have. Every mark starts high.
        var buffered = new BufferedInputStream(source);
        buffered.mark(1);
        boolean mayBeMarked = buffered.read() >= 0xEF;
        buffered.reset();
        if (!mayBeMarked) {
            return new TextInput(buffered, unmarked);
        }
        var bytes = BOMInputStream.builder()
                .setInputStream(buffered)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new TextInput(bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : unmarked);
    }

    /** Throws {@link CharacterCodingException} where a lenient reader would put a question mark. */
    public Reader reader() {
        return new InputStreamReader(bytes, charset.newDecoder());
    }
}
