package kafkalab.testing;

import java.util.List;
import kafkalab.broker.Cluster;
import kafkalab.broker.Ports;
import kafkalab.broker.Tuning;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.testcontainers.kafka.KafkaContainer;

/**
 * Hands a test a {@link Lab}, or the {@link LessonCluster} beneath it. One real broker serves the whole JVM:
 * in-process by default, in a container with {@code -Pdocker}.
 */
public final class BrokerExtension implements ParameterResolver {
    private static @Nullable LessonCluster shared;

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return List.of(Lab.class, LessonCluster.class)
                .contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (parameter.getParameter().getType() == LessonCluster.class) {
            return venue();
        }
        var lab = new Lab(venue(), Protocol.CLASSIC, new Report(System.out));
        context.getStore(ExtensionContext.Namespace.GLOBAL).put(lab, lab); // JUnit closes it after the test.
        return lab;
    }

    private static synchronized LessonCluster venue() {
        if (shared == null) {
            shared = "docker".equals(System.getProperty("lab.broker"))
                    ? LessonCluster.on(container(), false)
                    : LessonCluster.on(Cluster.throwaway(1, Tuning::quick).clientSettings(), true);
        }
        return shared;
    }

    /** Testcontainers removes the container when the JVM ends. */
    private static ClientSettings container() {
        var kafka = new KafkaContainer("apache/kafka:4.4.0")
                .withEnv("KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR", "1")
                .withEnv("KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR", "1");
        kafka.setPortBindings(List.of(Ports.address(Ports.free()) + ":9092"));
        kafka.start();
        return ClientSettings.to(kafka.getBootstrapServers());
    }
}
