package kafkalab.workshop.why;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Finds where the next record is. An offset need not hold one: a transaction leaves a marker, and may be aborted. */
final class Peek implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(1500);

    private final ClientSettings clientSettings;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    Peek(ClientSettings clientSettings) {
        this.clientSettings = clientSettings;
    }

    /** Tells each trail its next record's offset, or the stable end if there is none. */
    void into(String topic, List<PartitionHistory> trails) {
        var open = new HashMap<TopicPartition, PartitionHistory>();
        trails.forEach(trail -> open.put(new TopicPartition(topic, trail.number()), trail));
        if (open.isEmpty()) {
            return;
        }
        try {
            var reader = reader();
            reader.assign(open.keySet());
            reader.resume(open.keySet());
            open.forEach(
                    (partition, trail) -> reader.seek(partition, trail.now().from()));
            Await.until(PATIENCE, () -> settle(reader, open));
        } catch (InterruptException e) {
            throw e;
        } catch (KafkaException unreadable) { // This login may not read, or the records have just gone.
            open.values().forEach(trail -> trail.peeked(OptionalLong.empty()));
        }
    }

    /** Takes out the partitions whose answer this poll brings, and says whether that was all. */
    private static boolean settle(KafkaConsumer<byte[], byte[]> reader, Map<TopicPartition, PartitionHistory> open) {
        var records = reader.poll(Duration.ofMillis(20));
        for (var moved : records.nextOffsets().entrySet()) {
            var trail = open.get(moved.getKey());
            var first = records.records(moved.getKey()).stream().findFirst();
            long reached =
                    first.map(ConsumerRecord::offset).orElse(moved.getValue().offset());
            if (trail != null && (first.isPresent() || reached >= trail.now().stableEnd())) {
                trail.peeked(OptionalLong.of(reached));
                open.remove(moved.getKey());
                reader.pause(List.of(moved.getKey()));
            }
        }
        return open.isEmpty();
    }

    private KafkaConsumer<byte[], byte[]> reader() {
        if (consumer == null) {
            var settings = clientSettings
                    .without("group.id", "group.instance.id", "interceptor.classes")
                    .with(Map.of(
                            "enable.auto.commit", "false",
                            "allow.auto.create.topics", "false",
                            "auto.offset.reset", "none",
                            "isolation.level", "read_committed",
                            "max.partition.fetch.bytes", "65536",
                            "fetch.max.bytes", "4194304",
                            "fetch.max.wait.ms", "20",
                            "enable.metrics.push", "false"));
            consumer = new KafkaConsumer<>(
                    settings.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }
        return consumer;
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
