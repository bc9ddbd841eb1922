package kafkalab.crash;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import kafkalab.client.cli.Ranges;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TallyTest {
    @Property(seed = "1", tries = 500)
    void itAgreesWithPlainSets(
            @ForAll @Size(max = 60) List<@LongRange(max = 40) Long> acknowledged,
            @ForAll @Size(max = 60) List<@LongRange(max = 40) Long> handled,
            @ForAll @LongRange(max = 42) long committed) {
        var tally = new Tally();
        acknowledged.forEach(offset -> tally.acknowledged(0, offset));
        handled.forEach(offset -> tally.handled(0, offset));

        var missing = new TreeSet<>(acknowledged);
        handled.forEach(missing::remove);
        var repeated = handled.stream()
                .filter(offset -> Collections.frequency(handled, offset) > 1)
                .collect(toCollection(TreeSet::new));

        assertThat(tally.missing()).hasToString(Ranges.of(missing));
        assertThat(tally.missing().count()).isEqualTo(missing.size());
        assertThat(tally.repeated()).hasToString(Ranges.of(repeated));
        assertThat(tally.lostBelow(Map.of(0, committed))).hasToString(Ranges.of(missing.headSet(committed)));
    }

    @Test
    void withSeveralPartitionsItNamesThem() {
        var tally = new Tally();
        tally.acknowledged(0, 7);
        tally.acknowledged(1, 7);
        tally.handled(0, 7);
        assertThat(tally.missing()).hasToString("7 of partition 1");
    }
}
