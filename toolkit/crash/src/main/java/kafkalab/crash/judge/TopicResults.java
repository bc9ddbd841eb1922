package kafkalab.crash.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A topic that the program writes to, as a reader with read_committed sees it. */
final class TopicResults implements Results {
    private final KafkaConsumer<String, String> consumer;
    private final List<TopicPartition> partitions;
    private final BiConsumer<Integer, String> listener;

    /** The listener gets each record's partition, and its key, value and headers as one text. */
    TopicResults(ClientSettings cluster, List<TopicPartition> partitions, BiConsumer<Integer, String> listener) {
        var settings = cluster.with(Map.of(
                "isolation.level", "read_committed",
                "auto.offset.reset", "earliest",
                "max.poll.records", "100000",
                "fetch.max.wait.ms", "10"));
        this.consumer = new KafkaConsumer<>(settings.properties(), new StringDeserializer(), new StringDeserializer());
        this.partitions = partitions;
        this.listener = listener;
        consumer.assign(partitions);
    }

    @Override
    public void glance() {
        for (var record : consumer.poll(Duration.ZERO)) {
            var text = new StringBuilder(record.key() + " " + record.value());
            for (var header : record.headers()) {
                text.append(' ').append(new String(requireNonNullElse(header.value(), new byte[0]), UTF_8));
            }
            listener.accept(record.partition(), text.toString());
        }
    }

    @Override
    public Optional<String> read(Duration patience) {
        var ends = consumer.endOffsets(partitions);
        boolean whole = Await.until(patience, () -> {
            glance();
            return ends.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
        });
        return whole ? Optional.empty() : Optional.of("The results topic could not be read to its end.");
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
