package kafkalab.workshop;

import java.io.IOException;
import java.util.stream.Stream;
import kafkalab.client.cluster.AdminAnswer;
import kafkalab.course.Lab;
import kafkalab.testing.BrokerExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(BrokerExtension.class)
class SilentBrokerIT {
    /** Each client picks its first broker at random, so among sixteen some pick the silent one. */
    @Test
    void anAdminClientThatPicksItMovesOnToAnother(Lab lab) throws IOException {
        var settings = TwoBrokers.withTheSecondSilent(lab).with("request.timeout.ms", 2000);
        var clients = Stream.generate(() -> lab.closeLater(settings.admin()))
                .limit(16)
                .toList();
        lab.await(
                "an answer for every client",
                () -> clients.stream().map(admin -> admin.listTopics().names()).toList().stream()
                        .allMatch(call -> AdminAnswer.of(call).value().isPresent()));
    }
}
