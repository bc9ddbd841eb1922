package kafkalab.course.command;

import java.util.Map;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Sees what the one consumer in this process polls. It is an interceptor, Kafka's own way to look
 * on, so that no example needs a hook.
 */
public final class PollInterceptor implements ConsumerInterceptor<Object, Object>, ProducerInterceptor<Object, Object> {
    private static volatile Consumer<ConsumerRecords<?, ?>> onPoll = records -> {};

    public static ClientSettings addTo(ClientSettings settings) {
        var others = settings.get("interceptor.classes")
                .filter(names -> !names.isBlank())
                .map(names -> names + ",");
        return settings.with("interceptor.classes", others.orElse("") + PollInterceptor.class.getName());
    }

    /** The listener gets what a poll is about to return. */
    public static void onPoll(Consumer<ConsumerRecords<?, ?>> listener) {
        onPoll = listener;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
        onPoll.accept(records);
        return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    /** A producer may be made from the same settings. */
    @Override
    public ProducerRecord<Object, Object> onSend(ProducerRecord<Object, Object> record) {
        return record;
    }

    @Override
    public void close() {}
}
