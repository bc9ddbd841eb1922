package kafkalab.group;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A member of a share group: the broker lends it single records, not partitions. Any number of
 * members can work on one partition, in no particular order.
 *
 * <p>Guarantee: a record comes again until it is accepted, up to the broker's delivery limit, five
 * times by default. After that it is dropped. If the handler throws, the record is released for
 * another try, and this member goes on.
 */
public final class ShareMember implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(ShareMember.class);

    private final KafkaShareConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    private volatile boolean stopping;

    public ShareMember(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // A new share group starts at the end, unless its group config share.auto.offset.reset says otherwise.
        settings.put("group.id", "packers");
        settings.put("allow.auto.create.topics", "false");
        // We say for each record how it went.
        settings.put("share.acknowledgement.mode", "explicit");
        // Borrow one record at a time. By default a member takes whole batches, and the others wait.
        settings.put("share.acquire.mode", "record_limit");
        settings.put("max.poll.records", "1");
        settings.putAll(overrides);

        this.consumer = new KafkaShareConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    @Override
    public void run() {
        try {
            consumer.subscribe(List.of(topic));
            while (!stopping) {
                // The next poll, or close, sends the acknowledgements.
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    try {
                        handler.accept(record);
                        consumer.acknowledge(record, AcknowledgeType.ACCEPT);
                    } catch (RuntimeException e) {
                        log.warn("Releasing offset {} of partition {}", record.offset(), record.partition(), e);
                        consumer.acknowledge(record, AcknowledgeType.RELEASE);
                    }
                }
            }
        } finally {
            consumer.close(Duration.ofSeconds(3));
        }
    }

    /** Ends {@link #run}. Safe to call from any thread. */
    public void shutdown() {
        stopping = true;
    }
}
