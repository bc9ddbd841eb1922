package kafkalab.pipeline;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.course.Protocol;
import kafkalab.pipeline.cli.DeadLetterCommand;
import kafkalab.pipeline.cli.PooledCommand;
import kafkalab.pipeline.cli.TransactionalTransformerCommand;
import kafkalab.pipeline.steps.OutputReader;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;
import kafkalab.testing.Soak;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("soak")
@Tag("tools")
class PipelineSoakIT {
    private static Generator generator(Soak soak, double unreadable) {
        var generator =
                new Generator(soak.lab().clientSettings(), soak.topic(), Feed.ORDERS.withFaults(0.01, unreadable));
        return soak.lab().closeLater(generator).countingIn(soak.tally());
    }

    @Test
    void aCommittedReaderOfTheTransformerSeesEverythingOnce() {
        try (var soak = new Soak(3, Protocol.CLASSIC)) {
            var output = soak.lab().topic("invoices", 3);
            soak.run(TransactionalTransformerCommand.class, generator(soak, 0)::send, "--output", output);
            assertThat(OutputReader.originals(
                            soak.lab(), output, READ_COMMITTED, soak.tally().fresh()))
                    .hasToString("lost none, repeated none");
        }
    }

    @Test
    void everyRecordIsHandledOrADeadLetter() {
        try (var soak = new Soak(3, Protocol.CLASSIC)) {
            var dead = soak.lab().topic("dead", 1);
            soak.run(DeadLetterCommand.class, generator(soak, 0.005)::send, "--output", dead);
            assertThat(soak.tally().missing().count()).as("unreadable records").isPositive();
            assertThat(OutputReader.originals(soak.lab(), dead, READ_COMMITTED, soak.tally())
                            .missing())
                    .hasToString("none");
        }
    }

    @Test
    void thePoolLosesNothing() {
        try (var soak = new Soak(3, Protocol.CLASSIC)) {
            soak.run(PooledCommand.class, generator(soak, 0)::send, "--workers", 32, "--work", 1);
            assertThat(soak.tally().missing()).hasToString("none");
        }
    }

    @Test
    @Tag("tools")
    void theConsumerProtocolsMemberLosesNothing() {
        try (var soak = new Soak(3, Protocol.CONSUMER)) {
            soak.run(ConsumerProtocolMember.class, generator(soak, 0)::send);
            assertThat(soak.tally().missing()).hasToString("none");
        }
    }
}
