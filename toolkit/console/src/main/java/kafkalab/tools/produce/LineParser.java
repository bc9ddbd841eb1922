package kafkalab.tools.produce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import kafkalab.client.cli.LabException;
import kafkalab.tools.ToolProperties;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads a line as Apache's reader does: headers, key and value, each but the last only if asked for. */
final class LineParser {
    private final String topic;
    private final boolean parseKey;
    private final boolean parseHeaders;
    private final boolean ignoreError;
    private final byte[] keySeparator;
    private final byte[] headersDelimiter;
    private final Pattern headersSeparator;
    private final String headersKeySeparator;
    private final byte @Nullable [] nullMarker;

    LineParser(String topic, ToolProperties properties) {
        this.topic = topic;
        parseKey = properties.flag("parse.key", false);
        parseHeaders = properties.flag("parse.headers", false);
        ignoreError = properties.flag("ignore.error", false);
        var key = properties.text("key.separator").orElse("\t");
        var delimiter = properties.text("headers.delimiter").orElse("\t");
        var separator = properties.text("headers.separator").orElse(",");
        headersKeySeparator = properties.text("headers.key.separator").orElse(":");
        var marker = properties.text("null.marker");
        properties.refuseUnknown();

        require(
                Stream.of(delimiter, separator, headersKeySeparator).distinct().count() == 3,
                "headers.delimiter, headers.separator and headers.key.separator must all differ.");
        require(
                marker.filter(List.of(key, delimiter, separator, headersKeySeparator)::contains)
                        .isEmpty(),
                "null.marker must differ from every separator.");
        keySeparator = key.getBytes(UTF_8);
        headersDelimiter = delimiter.getBytes(UTF_8);
        nullMarker = marker.isPresent() ? marker.get().getBytes(UTF_8) : null;
        try {
            headersSeparator = Pattern.compile(separator);
        } catch (PatternSyntaxException e) {
            throw LabException.usage(
                    "headers.separator is a regular expression: " + e.getDescription() + ".",
                    "Put a backslash before a special character.");
        }
    }

    private static void require(boolean valid, String rule) {
        LabException.require(valid, rule, "lab produce");
    }

    /** Null for a blank line where a key or headers are expected. */
    @Nullable
    ProducerRecord<byte[], byte[]> parse(byte[] line) {
        if ((parseKey || parseHeaders) && !ignoreError && isBlank(line)) {
            return null;
        }
        int headersEnd = parseHeaders ? find(line, 0, headersDelimiter, "headers.delimiter") : -1;
        int keyStart = headersEnd < 0 ? 0 : headersEnd + headersDelimiter.length;
        int keyEnd = parseKey ? find(line, keyStart, keySeparator, "key.separator") : -1;
        int valueStart = keyEnd < 0 ? keyStart : keyEnd + keySeparator.length;

        var record = new ProducerRecord<>(topic, field(line, keyStart, keyEnd), field(line, valueStart, line.length));
        var headers = field(line, 0, headersEnd);
        if (headers != null) {
            for (var header : headersSeparator.split(new String(headers, UTF_8))) {
                add(header, record.headers());
            }
        }
        return record;
    }

    /** Empty, or only spaces that are not a separator. */
    private boolean isBlank(byte[] line) {
        if (line.length > 0 && line[0] != ' ') {
            return false;
        }
        var text = new String(line, UTF_8);
        return text.matches(" *") && !text.contains(new String(parseHeaders ? headersDelimiter : keySeparator, UTF_8));
    }

    private void add(String header, Headers headers) {
        int split = header.indexOf(headersKeySeparator);
        if (split < 0 && ignoreError) {
            headers.add(header, null);
            return;
        } else if (split < 0) {
            throw new BadLine(
                    "has a header without '" + headersKeySeparator + "'.",
                    "Write it as name" + headersKeySeparator + "value.");
        }
        var name = header.substring(0, split);
        if (Arrays.equals(name.getBytes(UTF_8), nullMarker)) {
            throw new BadLine("has the null marker as a header's name.", "Only a header's value can be null.");
        }
        var value = header.substring(split + headersKeySeparator.length()).getBytes(UTF_8);
        headers.add(name, field(value, 0, value.length));
    }

    private byte @Nullable [] field(byte[] line, int from, int to) {
        if (to < 0) {
            return null;
        }
        var field = to - from == line.length ? line : Arrays.copyOfRange(line, from, to);
        return Arrays.equals(field, nullMarker) ? null : field;
    }

    /** In UTF-8 no character is part of another, so bytes can be searched like text. */
    private int find(byte[] line, int from, byte[] separator, String name) {
        for (int at = from; at + separator.length <= line.length; at++) {
            if (separator.length == 0
                    || (line[at] == separator[0]
                            && Arrays.equals(line, at, at + separator.length, separator, 0, separator.length))) {
                return at;
            }
        }
        if (ignoreError) {
            return -1;
        }
        var shown = new String(separator, UTF_8);
        throw new BadLine(
                "has no " + name + " (" + (shown.equals("\t") ? "a tab" : "'" + shown + "'") + ").",
                "Add one, or choose another with --reader-property " + name + "=...");
    }
}
