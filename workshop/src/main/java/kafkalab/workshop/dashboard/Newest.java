package kafkalab.workshop.dashboard;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import kafkalab.client.Connection;
import kafkalab.client.Terminal;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** The last few records of each partition, read by a consumer that is in no group. */
final class Newest implements AutoCloseable {
    private static final int KEPT = 3;
    private static final int CHARACTERS = 120;

    private final KafkaConsumer<String, String> consumer;
    private final Map<TopicPartition, NavigableMap<Long, Picture.Recent>> records = new HashMap<>();

    Newest(Connection connection) {
        var settings = connection
                .without("group.id", "group.instance.id")
                .with(Map.of(
                        "enable.auto.commit", "false",
                        "allow.auto.create.topics", "false",
                        "auto.offset.reset", "latest",
                        "max.partition.fetch.bytes", "16384",
                        "max.poll.records", "100000",
                        "fetch.max.wait.ms", "10"));
        consumer = new KafkaConsumer<>(settings.properties(), new StringDeserializer(), new StringDeserializer());
    }

    void update(List<TopicPartition> partitions, Map<Integer, Long> firsts, Map<Integer, Long> ends) {
        consumer.assign(partitions);
        records.keySet().retainAll(Set.copyOf(partitions));
        for (var partition : partitions) {
            long end = ends.getOrDefault(partition.partition(), 0L);
            long from = Math.max(firsts.getOrDefault(partition.partition(), 0L), end - KEPT);
            // On a busy topic it jumps ahead, and never reads all that lies between.
            if (!records.containsKey(partition)
                    || consumer.position(partition) < from
                    || consumer.position(partition) > end + 100_000) {
                consumer.seek(partition, from);
            }
            records.computeIfAbsent(partition, unused -> new TreeMap<>());
        }
        if (!partitions.isEmpty()) {
            consumer.poll(Duration.ofMillis(40)).forEach(this::keep);
        }
    }

    private void keep(ConsumerRecord<String, String> record) {
        var kept = requireNonNull(records.get(new TopicPartition(record.topic(), record.partition())));
        kept.put(record.offset(), new Picture.Recent(record.offset(), shown(record.key()), shown(record.value())));
        if (kept.size() > KEPT) {
            kept.pollFirstEntry();
        }
    }

    private static @Nullable String shown(@Nullable String text) {
        return text == null ? null : Terminal.escaped(StringUtils.abbreviate(text, CHARACTERS));
    }

    /** The newest first. */
    List<Picture.Recent> of(TopicPartition partition) {
        return List.copyOf(
                records.getOrDefault(partition, new TreeMap<>()).descendingMap().values());
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
