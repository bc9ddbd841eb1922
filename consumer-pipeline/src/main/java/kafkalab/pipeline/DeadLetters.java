package kafkalab.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;

/**
 * Writes a bad record to the dead-letter topic: its own bytes, where it came from, and why it failed.
 *
 * <p>Those headers make a letter larger than its original, so it may not fit. Its value is then sent
 * in halves, each with the key and the headers. The header piece=0-499/1000 names the bytes in one.
 */
final class DeadLetters {
    /** If even this much does not fit, the value is not what is too large. */
    private static final int SMALLEST_PIECE = 1024;

    private final Producer<byte[], byte[]> producer;
    private final String topic;

    DeadLetters(Producer<byte[], byte[]> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    /** Returns once the broker has all of it. */
    void send(ConsumerRecord<byte[], byte[]> record, Exception cause) throws ExecutionException, InterruptedException {
        send(record, cause, 0, record.value() == null ? 0 : record.value().length);
    }

    private void send(ConsumerRecord<byte[], byte[]> record, Exception cause, int from, int to)
            throws ExecutionException, InterruptedException {
        var value = record.value();
        boolean whole = value == null || to - from == value.length;
        var letter = letter(record, whole ? value : Arrays.copyOfRange(value, from, to), cause);
        if (!whole) {
            letter.headers().add("piece", (from + "-" + (to - 1) + "/" + value.length).getBytes(UTF_8));
        }
        try {
            producer.send(letter).get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof RecordTooLargeException) || to - from <= SMALLEST_PIECE) {
                throw e;
            }
            int middle = from + (to - from) / 2;
            send(record, cause, from, middle);
            send(record, cause, middle, to);
        }
    }

    private ProducerRecord<byte[], byte[]> letter(
            ConsumerRecord<byte[], byte[]> record, byte[] value, Exception cause) {
        var letter = new ProducerRecord<>(topic, record.key(), value);
        record.headers().forEach(letter.headers()::add);
        letter.headers()
                .add("original.topic", record.topic().getBytes(UTF_8))
                .add("original.partition", String.valueOf(record.partition()).getBytes(UTF_8))
                .add("original.offset", String.valueOf(record.offset()).getBytes(UTF_8))
                .add("original.timestamp", String.valueOf(record.timestamp()).getBytes(UTF_8))
                .add("cause", "%.1000s".formatted(cause).getBytes(UTF_8));
        return letter;
    }
}
