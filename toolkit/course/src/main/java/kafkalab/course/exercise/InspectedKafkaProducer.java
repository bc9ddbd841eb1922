package kafkalab.course.exercise;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * The real producer. A transaction that holds offsets and no output is a commit like the consumer's own, so a check
 * can hold it at the same points. {@link LearnerClasses} puts this in KafkaProducer's place.
 */
public class InspectedKafkaProducer<K, V> extends KafkaProducer<K, V> {
    private volatile boolean hasOutput;
    private volatile boolean hasOffsets;

    public InspectedKafkaProducer(Properties settings) {
        super(settings);
    }

    public InspectedKafkaProducer(Map<String, Object> settings) {
        super(settings);
    }

    public InspectedKafkaProducer(Properties settings, @Nullable Serializer<K> keys, @Nullable Serializer<V> values) {
        super(settings, keys, values);
    }

    public InspectedKafkaProducer(
            Map<String, Object> settings, @Nullable Serializer<K> keys, @Nullable Serializer<V> values) {
        super(settings, keys, values);
    }

    @Override
    public void beginTransaction() {
        super.beginTransaction();
        hasOutput = false;
        hasOffsets = false;
    }

    @Override
    public Future<RecordMetadata> send(ProducerRecord<K, V> record, @Nullable Callback callback) {
        hasOutput = true;
        return super.send(record, callback);
    }

    @Override
    public void sendOffsetsToTransaction(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
        if (!offsets.isEmpty()) {
            hasOffsets = true;
        }
        super.sendOffsetsToTransaction(offsets, group);
    }

    @Override
    public void commitTransaction() {
        boolean onlyOffsets = hasOffsets && !hasOutput;
        if (onlyOffsets) {
            Inspector.INSTANCE.reach(Point.BEFORE_COMMIT);
        }
        super.commitTransaction();
        if (onlyOffsets) {
            Inspector.INSTANCE.reach(Point.AFTER_COMMIT);
        }
    }
}
