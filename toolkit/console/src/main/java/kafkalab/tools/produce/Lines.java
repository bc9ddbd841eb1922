package kafkalab.tools.produce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import kafkalab.client.cli.TextInput;
import org.jspecify.annotations.Nullable;

/**
 * Splits input into lines of UTF-8 bytes, at LF, CRLF or a lone CR as Apache's reader does. UTF-8
 * input is never turned into strings.
 */
final class Lines {
    /** A non-character, which marks what another encoding could not decode. */
    private static final String UNDECODABLE = "\uFFFF";

    private final TextInput input;
    private final @Nullable Reader otherEncoding;
    private final int limit;
    private final CharsetDecoder utf8 = UTF_8.newDecoder();
    private byte[] buffer = new byte[64 * 1024];
    private int start;
    private int end;
    private boolean afterReturn;
    private boolean stuck;

    Lines(TextInput input, int limit) {
        this.input = input;
        this.limit = limit;
        var marking = input.charset()
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(UNDECODABLE);
        otherEncoding = input.charset().equals(UTF_8) ? null : new InputStreamReader(input.bytes(), marking);
    }

    /** Null at the end of the input. It returns as soon as a line is complete, and reads no further. */
    byte @Nullable [] next() throws IOException {
        int length = 0;
        boolean ascii = true;
        while (true) {
            if (afterReturn && start < end) {
                afterReturn = false;
                start += buffer[start] == '\n' ? 1 : 0;
            }
            for (int at = skipPlain(start + length); at < end; at++) {
                byte next = buffer[at];
                if (next <= '\r') { // Bytes that are not ASCII are negative.
                    if (next == '\n' || next == '\r') {
                        afterReturn = next == '\r';
                        return take(at, at + 1, ascii);
                    }
                    ascii &= next >= 0;
                }
            }
            length = end - start;
            requireWithinLimit(length);
            if (!fill()) {
                return length == 0 ? null : take(end, end, ascii);
            }
        }
    }

    /** Passes over eight bytes at a time, while all of them are ASCII and above the carriage return. */
    private int skipPlain(int from) {
        var words = ByteBuffer.wrap(buffer);
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = words.getLong(at);
            if (((word | (word - 0x0E0E0E0E0E0E0E0EL)) & 0x8080808080808080L) != 0) {
                break;
            }
        }
        return at;
    }

    /** Whether the last failure left it in the middle of a line. */
    boolean isStuck() {
        return stuck;
    }

    private void requireWithinLimit(int length) {
        stuck = length > limit;
        if (stuck) {
            throw new BadLine(
                    "is longer than " + limit + " bytes, the limit for a record.",
                    "Shorten it, or raise max.request.size and the topic's max.message.bytes.");
        }
    }

    private byte[] take(int lineEnd, int nextStart, boolean ascii) {
        requireWithinLimit(lineEnd - start);
        var line = Arrays.copyOfRange(buffer, start, lineEnd);
        start = nextStart;
        if (!ascii && !isText(line)) {
            throw new BadLine(
                    "is not " + input.charset() + " text.", "Name the file's encoding, as in --encoding windows-1252.");
        }
        return line;
    }

    private boolean isText(byte[] line) {
        try {
            var text = utf8.decode(ByteBuffer.wrap(line));
            return otherEncoding == null || !text.toString().contains(UNDECODABLE);
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        }
        if (end > buffer.length / 2) {
            buffer = Arrays.copyOf(buffer, 2 * buffer.length);
        }
        int count =
                otherEncoding == null ? input.bytes().read(buffer, end, buffer.length - end) : transcode(otherEncoding);
        end += Math.max(0, count);
        return count >= 0;
    }

    private int transcode(Reader reader) throws IOException {
        var characters = new char[(buffer.length - end) / 3];
        int count = reader.read(characters);
        if (count < 0) {
            return count;
        }
        var bytes = new String(characters, 0, count).getBytes(UTF_8);
        System.arraycopy(bytes, 0, buffer, end, bytes.length);
        return bytes.length;
    }
}
