package kafkalab.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import kafkalab.client.cli.Stdout;
import kafkalab.client.cli.Terminal;

/** One buffer in front of stdout. Unlike System.out it takes no lock, and it does not hide a failed write. */
final class Output {
    /** Half of what a pipe holds on Linux, so that its reader can work while we fill the other half. */
    private static final int CHUNK = 30 * 1024;

    private final OutputStream stdout;
    private byte[] buffer = new byte[2 * CHUNK];
    private int size;

    Output(OutputStream stdout) {
        this.stdout = stdout;
    }

    Output add(ByteBuffer bytes) {
        int length = bytes.remaining();
        bytes.get(bytes.position(), room(length), size, length);
        size += length;
        return this;
    }

    Output add(byte[] bytes) {
        if (bytes.length == 1) {
            room(1)[size] = bytes[0]; // Most separators, and much quicker than a copy.
        } else {
            System.arraycopy(bytes, 0, room(bytes.length), size, bytes.length);
        }
        size += bytes.length;
        return this;
    }

    Output add(String text) {
        return add(text.getBytes(UTF_8));
    }

    /** Adds the digits of a number that is not negative. */
    Output add(long number) {
        int digits = 1;
        for (long rest = number / 10; rest > 0; rest /= 10) {
            digits++;
        }
        room(digits);
        size += digits;
        for (int i = 1; i <= digits; i++, number /= 10) {
            buffer[size - i] = (byte) ('0' + number % 10);
        }
        return this;
    }

    private byte[] room(int more) {
        if (size + more > buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * (size + more));
        }
        return buffer;
    }

    int size() {
        return size;
    }

    /** Takes back the half of a record that could not be finished. */
    void truncate(int earlierSize) {
        size = earlierSize;
    }

    void flushIfFull() {
        if (size >= CHUNK) {
            flush();
        }
    }

    void flush() {
        int length = size;
        size = 0;
        try {
            if (Terminal.isOutput()) {
                stdout.write(
                        Terminal.escaped(new String(buffer, 0, length, UTF_8)).getBytes(UTF_8));
            } else {
                stdout.write(buffer, 0, length);
            }
        } catch (IOException e) {
            throw Stdout.failure(e);
        }
    }
}
