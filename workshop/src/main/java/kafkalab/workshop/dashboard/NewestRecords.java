package kafkalab.workshop.dashboard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import kafkalab.client.cluster.PartitionView;
import kafkalab.client.cluster.TopicView;
import kafkalab.client.settings.ClientSettings;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** The last few records of each partition of one topic, read by a consumer that is in no group. */
final class NewestRecords implements AutoCloseable {
    private static final int KEPT = 3;
    private static final int CHARACTERS = 120;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final Pattern NOT_PLAIN_ASCII = Pattern.compile("[^ -~]");

    private final ClientSettings settings;
    private final Map<Integer, NavigableMap<Long, Picture.Recent>> records = new HashMap<>();
    /** Kept here, because asking the consumer for a position can wait for a silent broker. */
    private final Map<Integer, Long> positions = new HashMap<>();

    private @Nullable KafkaConsumer<byte[], byte[]> consumer;
    private String topicId = "";

    NewestRecords(ClientSettings clientSettings) {
        settings = clientSettings
                .without("group.id", "group.instance.id")
                .with(Map.of(
                        "enable.auto.commit", "false",
                        "allow.auto.create.topics", "false",
                        "auto.offset.reset", "latest",
                        "max.partition.fetch.bytes", "16384",
                        "max.poll.records", "100000",
                        "fetch.max.wait.ms", "10"));
    }

    void update(TopicView topic) {
        if (!topic.id().equals(topicId)) {
            close();
            topicId = topic.id();
        }
        var known = topic.partitions().stream().filter(PartitionView::isKnown).toList();
        if (known.isEmpty()) {
            return;
        }
        if (consumer == null) {
            consumer = new KafkaConsumer<>(
                    settings.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }
        var assigned = consumer.assignment();
        consumer.assign(known.stream()
                .map(partition -> new TopicPartition(topic.name(), partition.number()))
                .toList());
        for (var partition : known) {
            var key = new TopicPartition(topic.name(), partition.number());
            long end = partition.end().orElseThrow();
            long from = Math.max(partition.first().orElseThrow(), end - KEPT);
            long position = positions.getOrDefault(partition.number(), -1L);
            if (position > end) { // The log was cut back, so other records will get these offsets.
                records.remove(partition.number());
            }
            // On a busy topic it jumps ahead, and never reads all that lies between.
            if (!assigned.contains(key) || position < from || position > end) {
                consumer.seek(key, from);
                positions.put(partition.number(), from);
            }
        }
        try {
            consumer.poll(Duration.ofMillis(40)).forEach(this::keep);
        } catch (KafkaException e) {
            records.clear(); // A login may see a topic's offsets and not its records. The rest is still true.
            positions.clear();
        }
    }

    private void keep(ConsumerRecord<byte[], byte[]> record) {
        positions.put(record.partition(), record.offset() + 1);
        records.computeIfAbsent(record.partition(), first -> new TreeMap<>())
                .put(record.offset(), new Picture.Recent(record.offset(), shown(record.key()), shown(record.value())));
    }

    /** On one line. What is not printable text, such as an Integer key, shows as {@code \x0a}. */
    private static @Nullable String shown(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        var text = new String(bytes, UTF_8);
        boolean isText = text.indexOf('\uFFFD') < 0;
        return (isText ? CONTROL : NOT_PLAIN_ASCII)
                .matcher(StringUtils.abbreviate(isText ? text : new String(bytes, ISO_8859_1), CHARACTERS))
                .replaceAll(found -> "\\\\x"
                        + HexFormat.of().toHexDigits((byte) found.group().charAt(0)));
    }

    /** The newest first, of those that were in the log at the look. Older ones are forgotten. */
    List<Picture.Recent> of(PartitionView partition) {
        var kept = records.get(partition.number());
        if (kept == null || !partition.isKnown()) {
            return List.of();
        }
        var shown = kept.headMap(partition.end().orElseThrow(), false);
        while (!shown.isEmpty()
                && (shown.size() > KEPT || shown.firstKey() < partition.first().orElseThrow())) {
            shown.pollFirstEntry();
        }
        return List.copyOf(shown.descendingMap().values());
    }

    /** It can be used again afterwards. */
    @Override
    public void close() {
        records.clear();
        positions.clear();
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
            consumer = null;
        }
    }
}
