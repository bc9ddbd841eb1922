package kafkalab.tools.produce;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.NewTopicGuard;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PasteCommand;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Fits the producer's settings to the topic. The user's own settings always win. */
final class ProducerSettings {
    private static final long MEGABYTE = 1 << 20;
    private static final int LARGEST_BATCH = 256 * 1024;

    /** For a topic that is yet to be created: the most for which batches keep their full size. */
    private static final int ASSUMED_PARTITIONS = 32;

    /** A cluster that creates no topics says nothing, so the producer would wait for a minute. */
    private static final Map<String, String> SHORT_WAIT = Map.of("max.block.ms", "10000");

    private ProducerSettings() {}

    static ClientSettings tuned(ClientSettings users, String topic, boolean sync) {
        var settings = users.withDefaults(Map.of(
                "linger.ms", sync || Terminal.isInput() ? "0" : "50",
                "send.buffer.bytes", "-1",
                "client.id", "console-producer",
                "enable.metrics.push", "false",
                "metric.reporters", ""));
        try (var admin = settings.admin()) {
            var topics = new Topics(admin);
            var partitions = topics.partitions(topic);
            if (partitions.isEmpty()) {
                topics.absence(topic)
                        .ifPresent(absent ->
                                Terminal.notice(absent + " The first record creates it, if the cluster allows that."));
                partitions = isInputWaiting() ? autoCreate(settings, topic) : List.of();
            }
            return settings.withDefaults(NewTopicGuard.settings(admin, partitions))
                    .withDefaults(partitions.isEmpty() ? SHORT_WAIT : Map.of())
                    .withDefaults(memory(settings, partitions.isEmpty() ? ASSUMED_PARTITIONS : partitions.size()));
        }
    }

    private static boolean isInputWaiting() {
        try {
            return System.in.available() > 0;
        } catch (IOException e) {
            return false; // The reader will report it.
        }
    }

    /** Asks for the topic as the first record would, so that the real producer can be fitted to it. */
    private static List<TopicPartition> autoCreate(ClientSettings settings, String topic) {
        var properties = settings.withDefaults(SHORT_WAIT).properties();
        try (var producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            return producer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
        } catch (TimeoutException e) {
            throw new LabException(
                    "The cluster did not create topic " + topic + ", so no line was sent.",
                    "Check the name, or create the topic first:\n  "
                            + PasteCommand.of(settings, "topics", "--create", "--topic", topic));
        }
    }

    /** Large batches are what makes it fast, but each partition needs room for a few in the producer's memory. */
    private static Map<String, String> memory(ClientSettings settings, int partitions) {
        // Records that wait in a larger buffer only make work for the garbage collector.
        long enough = Math.min(32, 3 + partitions) * MEGABYTE + number(settings, "max.request.size", MEGABYTE);
        long memory = number(settings, "buffer.memory", Math.max(enough, 2 * number(settings, "batch.size", 0)));
        return Map.of(
                "buffer.memory", String.valueOf(memory),
                "batch.size", String.valueOf(Math.min(LARGEST_BATCH, memory / 4 / partitions)));
    }

    private static long number(ClientSettings settings, String name, long unset) {
        return NumberUtils.toLong(settings.get(name).orElse(""), unset);
    }
}
