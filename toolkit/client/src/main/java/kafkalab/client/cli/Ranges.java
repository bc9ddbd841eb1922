package kafkalab.client.cli;

import java.util.Collection;
import java.util.StringJoiner;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Writes numbers briefly: 0, 1, 2, 3, 7 becomes "0-3, 7". */
public final class Ranges {
    private Ranges() {}

    /** Keeps the order that it is given, so that a repeat or a jump backwards shows. */
    public static String of(Collection<? extends Number> numbers) {
        var values = numbers.stream().mapToLong(Number::longValue).toArray();
        var ranges = new StringJoiner(", ").setEmptyValue("none");
        for (int first = 0, last = 0; last < values.length; last++) {
            if (last + 1 == values.length || values[last + 1] != values[last] + 1) {
                ranges.add(of(values[first], values[last]));
                first = last + 1;
            }
        }
        return ranges.toString();
    }

    public static String of(long first, long last) {
        return first == last ? String.valueOf(first) : first + "-" + last;
    }

    public static String ofOffsets(Collection<? extends ConsumerRecord<?, ?>> records) {
        return of(records.stream().map(ConsumerRecord::offset).toList());
    }
}
