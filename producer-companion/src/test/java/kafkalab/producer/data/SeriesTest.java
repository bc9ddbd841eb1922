package kafkalab.producer.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SeriesTest {
    private static List<String> texts(Feed feed) {
        var series = new Series(feed, "t", 3);
        return Stream.generate(() -> series.next(0))
                .limit(50)
                .map(record -> Arrays.toString(record.key()) + Arrays.toString(record.value()) + record.headers())
                .toList();
    }

    private static Feed orders(long seed) {
        return new Feed(Feed.Format.ORDERS, Feed.Keys.SKEWED, 100, seed, 0.1, 0.1);
    }

    @Property(seed = "1", tries = 30)
    void theSeedDecidesTheRecords(@ForAll int seed) {
        assertThat(texts(orders(seed))).isEqualTo(texts(orders(seed))).isNotEqualTo(texts(orders(seed + 1L)));
    }

    @Test
    void skewedKeysGiveOneKeyFarMoreThanItsShare() {
        var series = new Series(Feed.ORDERS.withKeys(Feed.Keys.SKEWED, 100), "t", 3);
        var counts = Stream.generate(() -> new String(series.next(0).key(), UTF_8))
                .limit(1000)
                .collect(groupingBy(key -> key, counting()));
        assertThat(Collections.max(counts.values())).isGreaterThan(400);
    }

    @Test
    void faultsComeInTheShareAskedFor() {
        var series = new Series(Feed.MESSAGES.withFaults(0.2, 0.1), "t", 1);
        var records = Stream.generate(() -> series.next(0)).limit(2000).toList();
        assertThat(records).filteredOn(record -> record.value() == null).hasSizeBetween(340, 460);
        assertThat(records)
                .filteredOn(record -> record.key().length != Integer.BYTES)
                .hasSizeBetween(150, 250);
    }
}
