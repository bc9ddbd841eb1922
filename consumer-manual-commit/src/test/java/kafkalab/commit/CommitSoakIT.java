package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import kafkalab.commit.cli.DatabaseCommand;
import kafkalab.commit.cli.OrderBook;
import kafkalab.course.Protocol;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.Soak;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class CommitSoakIT {
    private static Generator generator(Soak soak) {
        var generator = new Generator(soak.lab().clientSettings(), soak.topic(), Feed.ORDERS.withFaults(0.01, 0));
        return soak.lab().closeLater(generator).countingIn(soak.tally());
    }

    @Test
    void atLeastOnceLosesNothing() {
        try (var soak = new Soak(1, Protocol.CLASSIC)) {
            soak.run(AtLeastOnceConsumer.class, generator(soak)::send);
            assertThat(soak.tally().missing()).hasToString("none");
        }
    }

    @Test
    void theDatabaseLosesNothingAndCountsNothingTwice(@TempDir Path folder) throws SQLException {
        soakTheDatabase(Protocol.CLASSIC, folder);
    }

    @Test
    @Tag("thorough")
    void norDoesItUnderTheConsumerProtocol(@TempDir Path folder) throws SQLException {
        soakTheDatabase(Protocol.CONSUMER, folder);
    }

    private static void soakTheDatabase(Protocol protocol, Path folder) throws SQLException {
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
            soak.run(AtMostOnceConsumer.class, generator(soak)::send);
            assertThat(soak.tally().missing().count()).isPositive();
        }
    }
}
