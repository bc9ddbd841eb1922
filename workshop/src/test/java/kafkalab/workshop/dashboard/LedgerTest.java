package kafkalab.workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.LongStream;
import kafkalab.crash.Event;
import kafkalab.crash.Tally;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LedgerTest {
    private static final int RECORDS = 20;

    private static void poll(Ledger ledger, String member, int from, int to) {
        ledger.accept(member, new Event(Event.Kind.POLLED, 0, to, "", to - from));
    }

    private static void handle(Ledger ledger, String member, int offset) {
        ledger.accept(member, new Event(Event.Kind.HANDLED, 0, offset, ""));
    }

    @Property(seed = "1", tries = 121)
    void whatAKillIsSaidToCostIsWhatTheTakeOverShowsAndLostNeverWavers(
            @ForAll @IntRange(max = 10) int handled, @ForAll @IntRange(max = 10) int commit) {
        var tally = new Tally();
        LongStream.range(0, RECORDS).forEach(offset -> tally.acknowledged(0, offset));
        var ledger = new Ledger(tally);
        var commits = Map.of(0, (long) commit);
        poll(ledger, "A", 0, 10);
        for (int offset = 0; offset < handled; offset++) {
            handle(ledger, "A", offset);
        }
        assertThat(ledger.holding("A", commits).inHand()).isEqualTo(10 - handled);
        assertThat(ledger.lost()).isZero();

        var news = ledger.died("A", commits);
        long lost = ledger.lost();
        poll(ledger, "B", commit, RECORDS);
        for (int offset = commit; offset < RECORDS; offset++) {
            assertThat(ledger.lost()).isEqualTo(lost);
            handle(ledger, "B", offset);
        }

        long repeated = tally.repeated().count();
        assertThat(lost).isEqualTo(tally.missing().count());
        assertThat(news)
                .matches(
                        lost > 0
                                ? lost + " records? lost.*"
                                : repeated > 0 ? repeated + " records? will be repeated.*" : "No cost.*");
    }
}
