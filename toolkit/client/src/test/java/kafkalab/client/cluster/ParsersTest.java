package kafkalab.client.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.NearestName;
import kafkalab.client.cli.Terminal;
import kafkalab.client.time.TimeSpans;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class ParsersTest {
    @Property(seed = "1", tries = 200)
    void anAgeIsItsNumberOfUnits(@ForAll @IntRange(max = 999_999_999) int number) {
        assertThat(TimeSpans.parse(number + "s")).contains(Duration.ofSeconds(number));
        assertThat(TimeSpans.parse(number + "m")).contains(Duration.ofMinutes(number));
        assertThat(TimeSpans.parse(number + "d")).contains(Duration.ofDays(number));
        assertThat(TimeSpans.parse(String.valueOf(number))).isEmpty();
        assertThat(TimeSpans.parse("-" + number + "h")).isEmpty();
    }

    @Property(seed = "1", tries = 200)
    void addressesReadBackAsTheyWereWritten(
            @ForAll @AlphaChars @StringLength(min = 1, max = 20) String host, @ForAll @IntRange(max = 65535) int port) {
        var addresses = List.of(new BrokerAddress(host, port), new BrokerAddress("::1", port));
        assertThat(BrokerAddress.parse(addresses.get(0) + " , " + addresses.get(1)))
                .isEqualTo(addresses);
        assertThatThrownBy(() -> BrokerAddress.parse(host)).hasMessageContaining("HOST:PORT");
    }

    @Property(seed = "1", tries = 50)
    void aDroppedLetterStillFindsTheName(@ForAll @IntRange(max = 13) int at) {
        var typed = new StringBuilder("first-consumer").deleteCharAt(at).toString();
        assertThat(NearestName.to(typed, List.of("resume", "first-consumer", "anatomy")))
                .contains("first-consumer");
        assertThat(NearestName.to(typed, List.of("resume", "anatomy"))).isEmpty();
    }

    @Property(seed = "1", tries = 200)
    void escapedTextHoldsNothingThatATerminalObeys(@ForAll String text) {
        assertThat(Terminal.escaped(text + "\033[2J"))
                .doesNotContainPattern("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]")
                .endsWith("\\x1b[2J");
    }

    @Property(seed = "1", tries = 10)
    void aFlagPastedWithATypographicDashIsRecognised(@ForAll @IntRange(min = 0x2010, max = 0x2015) int dash) {
        assertThat(Cli.strayWord("lab", Character.toString(dash) + "count", List.of("--count", "--rate")))
                .hasMessageContaining("typographic dash. Did you mean --count?");
    }
}
