package kafkalab.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** The whole consumer, with its real settings, on a real broker. Copy {@link InProcessKafka} with it. */
public final class RealBrokerTest {
    @Test
    void itShipsEveryOrderAndCommitsThem() throws Exception {
        var cluster = InProcessKafka.start();
        try {
            assertThatItShipsEveryOrder(cluster.bootstrapServers());
        } finally {
            cluster.close();
        }
    }

    /** It needs only an address, so the same test runs on any broker. */
    static void assertThatItShipsEveryOrder(String address) throws Exception {
        var name = "orders-" + UUID.randomUUID(); // A topic and a group of its own, so that tests can share a broker.
        var settings = new Properties();
        settings.put("bootstrap.servers", address);
        settings.put("group.id", name);

        try (var admin = Admin.create(settings);
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
            for (int i = 0; i < 10; i++) {
                producer.send(new ProducerRecord<>(name, "ada", "tea")).get();
            }

            var labels = new CopyOnWriteArrayList<String>();
            var loop = new CommitFirstMistake(CommitFirstMistake.connect(settings), name, new Shipping(labels::add));
            var running = CompletableFuture.runAsync(loop);
            try {
                // Wait for the condition, never for a time. The limit counts only when the test fails.
                await().atMost(Duration.ofMinutes(1)).until(() -> labels.size() >= 10 || running.isDone());
            } finally {
                loop.shutdown();
            }
            running.get(); // If the loop threw, so does this.

            assertThat(labels).hasSize(10);
            assertThat(admin.listConsumerGroupOffsets(name)
                            .partitionsToOffsetAndMetadata()
                            .get()
                            .values())
                    .extracting(OffsetAndMetadata::offset)
                    .containsExactly(10L);
        }
    }
}
