package kafkalab.seek.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import kafkalab.client.cli.LabException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MomentsTest {
    private static final Clock BERLIN = Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneId.of("Europe/Berlin"));

    @ParameterizedTest
    @CsvSource({
        "2026-03-01T09:30, 2026-03-01T08:30:00Z", "2026-03-01 09:30:15, 2026-03-01T08:30:15Z",
                "2026-03-01T09:30Z, 2026-03-01T09:30:00Z",
        "2026-03-01T09:30+0200, 2026-03-01T07:30:00Z", "2026-03-01T09:30+05:30, 2026-03-01T04:00:00Z",
                "2026-07-01, 2026-06-30T22:00:00Z",
        "10m, 2026-03-01T11:50:00Z", "0, 1970-01-01T00:00:00Z", "1900-01-01, 1970-01-01T00:00:00Z"
    })
    void eachFormIsUnderstood(String typed, Instant meant) {
        assertThat(Moments.parse(typed, BERLIN)).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"yesterday", "2026-02-30T10:00", "01/03/2026", "1772366400", "99999999999999999999", ""})
    void anythingElseIsRefused(String typed) {
        assertThatThrownBy(() -> Moments.parse(typed, BERLIN)).isInstanceOf(LabException.class);
    }

    @Property(seed = "1", tries = 200)
    void aMomentReadsBackInEveryExactForm(
            @ForAll @LongRange(min = 100_000_000_000L, max = 4_000_000_000_000L) long millis) {
        var moment = Instant.ofEpochMilli(millis);
        var zoned = moment.atZone(ZoneId.of("America/New_York"));
        assertThat(List.<Object>of(millis, moment, zoned, zoned.toOffsetDateTime()))
                .allSatisfy(form ->
                        assertThat(Moments.parse(form.toString(), BERLIN)).isEqualTo(moment));
    }
}
