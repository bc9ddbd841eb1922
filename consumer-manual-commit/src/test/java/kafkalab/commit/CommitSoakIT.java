package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import kafkalab.commit.cli.AtLeastOnceCommand;
import kafkalab.commit.cli.AtMostOnceCommand;
import kafkalab.commit.cli.DatabaseCommand;
import kafkalab.commit.cli.OrderBook;
import kafkalab.course.Protocol;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.Soak;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("soak")
class CommitSoakIT {
    private static Generator generator(Soak soak) {
        var generator = new Generator(soak.lab().clientSettings(), soak.topic(), Feed.ORDERS.withFaults(0.01, 0));
        return soak.lab().closeLater(generator).countingIn(soak.tally());
    }

    @ParameterizedTest
    @MethodSource("kafkalab.testing.Soak#protocols")
    void atLeastOnceLosesNothing(Protocol protocol) {
        try (var soak = new Soak(1, protocol)) {
            soak.run(AtLeastOnceCommand.class, generator(soak)::send);
            assertThat(soak.tally().missing()).hasToString("none");
        }
    }

    @ParameterizedTest
    @MethodSource("kafkalab.testing.Soak#protocols")
    void theDatabaseLosesNothingAndCountsNothingTwice(Protocol protocol, @TempDir Path folder) throws SQLException {
        var file = folder.resolve("orders.db");
        try (var book = new OrderBook(file);
                var soak = new Soak(1, protocol)) {
            soak.run(DatabaseCommand.class, generator(soak)::send, "--database", file);
            assertThat(book.countIn(soak.tally().fresh())).hasToString("lost none, repeated none");
        }
    }

    @Test
    @Tag("thorough")
    void theSoakCatchesAConsumerThatLosesRecords() {
        try (var soak = new Soak(1, Protocol.CLASSIC)) {
            soak.run(AtMostOnceCommand.class, generator(soak)::send);
            assertThat(soak.tally().missing().count()).isPositive();
        }
    }
}
