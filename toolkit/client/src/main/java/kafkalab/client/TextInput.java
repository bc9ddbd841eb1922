package kafkalab.client;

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
        var bytes = BOMInputStream.builder()
                .setInputStream(source)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new TextInput(bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : unmarked);
    }

    /** Throws {@link CharacterCodingException} where a lenient reader would put a question mark. */
    public Reader reader() {
        return new InputStreamReader(bytes, charset.newDecoder());
    }
}
