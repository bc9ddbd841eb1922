package kafkalab.client.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RangesTest {
    @Property(seed = "1", tries = 300)
    void rangesExpandToTheNumbersInTheirOrder(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(max = 6) Integer> numbers) {
        var expanded = Stream.of(Ranges.of(numbers).split(", "))
                .map(range -> range.split("-"))
                .flatMap(ends -> IntStream.rangeClosed(
                                Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                        .boxed());
        assertThat(expanded).isEqualTo(numbers);
    }

    @Test
    void neighboursAreJoined() {
        assertThat(Ranges.of(List.of(0, 1, 2, 3, 7, 2, 3))).isEqualTo("0-3, 7, 2-3");
        assertThat(Ranges.of(List.of())).isEqualTo("none");
    }
}
