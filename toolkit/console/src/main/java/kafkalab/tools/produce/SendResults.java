package kafkalab.tools.produce;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.OffsetSet;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidRequiredAcksException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What became of each line. Only failures are kept by number, so a stored line costs one addition. */
final class SendResults {
    private static final int LONGEST_LIST = 400;

    /** The broker says these before it writes. After any other error, such as a timeout, it may have written. */
    private static final List<Class<?>> REFUSALS = List.of(
            AuthorizationException.class,
            InvalidRecordException.class,
            InvalidRequiredAcksException.class,
            InvalidTimestampException.class,
            InvalidTopicException.class,
            RecordBatchTooLargeException.class,
            RecordTooLargeException.class);

    private record Failure(long line, Exception error, boolean certain) {
        /** The line to name is the first that was at fault itself. */
        boolean precedes(Failure other) {
            return isBystander(error) == isBystander(other.error) ? line < other.line : isBystander(other.error);
        }
    }

    private final boolean acknowledged;
    private final LongAdder stored = new LongAdder();
    private final OffsetSet missing = new OffsetSet();
    private final OffsetSet unknown = new OffsetSet();
    private @Nullable Failure first;

    /** With acks=0 nothing is {@code acknowledged}: the producer reports success for whatever it has sent. */
    SendResults(boolean acknowledged) {
        this.acknowledged = acknowledged;
    }

    void stored() {
        stored.increment();
    }

    /** A record that was never {@code queued} cannot have left this process. */
    synchronized void failed(long line, Exception error, boolean queued) {
        boolean certain = !queued || isBystander(error) || REFUSALS.stream().anyMatch(type -> type.isInstance(error));
        (certain ? missing : unknown).add(line);
        var failure = new Failure(line, error, certain);
        if (first == null || failure.precedes(first)) {
            first = failure;
        }
    }

    /** A good record that was refused along with its batch. The client has no type for that. */
    private static boolean isBystander(Exception error) {
        return String.valueOf(error.getMessage()).contains("because it was part of a batch");
    }

    long storedCount() {
        return stored.sum();
    }

    synchronized long answeredCount() {
        return stored.sum() + missing.size() + unknown.size();
    }

    /** The cause and cure of the first failure, if there was one. */
    synchronized Optional<String> failure() {
        return Optional.ofNullable(first)
                .map(
                        failure -> Terminal.wrap(
                                        "Line " + failure.line()
                                                + (failure.certain() ? " was not stored: " : " was not acknowledged: ")
                                                + failure.error().getMessage(),
                                        "  ")
                                + (failure.certain() && !(failure.error() instanceof TimeoutException)
                                        ? "\nCheck that the topic exists, and that it takes such a record from this login."
                                        : "\nCheck that the brokers are running, that the topic exists, and that its partitions have leaders."));
    }

    String count() {
        var records = stored.sum() + (stored.sum() == 1 ? " record was" : " records were");
        return records + (acknowledged ? " stored." : " sent. With acks=0, it is unknown which of them are stored.");
    }

    /** The count, and every line that is not known to be stored. */
    synchronized List<String> account() {
        var account = new ArrayList<>(List.of(count()));
        if (missing.toString().length() + unknown.toString().length() > LONGEST_LIST) {
            try {
                var file = Files.write(
                        Files.createTempFile("lab-produce-", ".txt"),
                        Stream.concat(rows("missing", missing), rows("unknown", unknown))
                                .toList());
                account.add("Lines missing: " + missing.size() + ". Unknown, perhaps stored: " + unknown.size() + ".");
                account.add("Their numbers are in " + file);
                return account;
            } catch (IOException e) {
                account.add("The list cannot be saved, so here it is in full.");
            }
        }
        account.addAll(sentence("Missing", missing));
        account.addAll(sentence("Unknown, perhaps stored", unknown));
        return account;
    }

    private static Stream<String> rows(String label, OffsetSet lines) {
        return lines.size() == 0
                ? Stream.empty()
                : Stream.of(lines.toString().split(", ")).map(range -> label + " " + range);
    }

    private static List<String> sentence(String label, OffsetSet lines) {
        return lines.size() == 0
                ? List.of()
                : List.of(Terminal.wrap(label + (lines.size() == 1 ? ": line " : ": lines ") + lines + ".", "  "));
    }
}
