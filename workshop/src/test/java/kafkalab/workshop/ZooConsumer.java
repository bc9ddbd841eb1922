package kafkalab.workshop;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Java consumers on the client's defaults, right and wrong, whose work takes no time. The argument chooses one. */
final class ZooConsumer {
    private static volatile boolean stopping;

    public static void main(String[] args) throws InterruptedException {
        var kind = args[0];
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                System.getenv("KAFKA_BOOTSTRAP_SERVERS"),
                "group.id",
                "zoo",
                "group.protocol",
                kind.equals("consumer-protocol") ? "consumer" : "classic",
                "auto.offset.reset",
                kind.equals("latest") ? "latest" : "earliest",
                "enable.auto.commit",
                List.of("threads", "latest").contains(kind));
        var ended = new CompletableFuture<Void>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopping = true;
            ended.join();
        }));
        var pool = Executors.newFixedThreadPool(4);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            while (!stopping) {
                var records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty() && kind.equals("commits-first")) {
                    consumer.commitSync();
                }
                for (var record : records) {
                    if (kind.equals("threads")) {
                        pool.execute(() -> System.out.println(record.value()));
                    } else if (!(stopping && kind.equals("drops-the-rest"))) {
                        System.out.println(record.value());
                    }
                }
                if (!records.isEmpty()
                        && List.of("right", "consumer-protocol", "drops-the-rest")
                                .contains(kind)) {
                    consumer.commitSync();
                }
            }
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.MINUTES);
        } finally {
            pool.shutdown();
            ended.complete(null);
        }
    }
}
