package kafkalab.tests;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.testcontainers.kafka.KafkaContainer;

/** The same test on Apache's image, through Testcontainers. It needs Docker, so it runs only with -Pdocker. */
@EnabledIfSystemProperty(named = "lab.broker", matches = "docker")
class ContainerIT {
    @Test
    void itShipsEveryOrderAndCommitsThem() throws Exception {
        try (var kafka = new KafkaContainer("apache/kafka:4.4.0")) {
            kafka.setPortBindings(List.of("127.0.0.1::9092")); // Any free port, on loopback only.
            kafka.start();
            RealBrokerTest.assertThatItShipsEveryOrder(kafka.getBootstrapServers());
        }
    }
}
