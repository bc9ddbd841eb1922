package kafkalab.testing;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** An interceptor as they were written for 3.x clients. What it returns has no nextOffsets(). */
public final class OldInterceptor<K, V> implements ConsumerInterceptor<K, V> {
    public static ClientSettings addTo(ClientSettings settings) {
        return settings.with("interceptor.classes", OldInterceptor.class.getName());
    }

    @Override
    @SuppressWarnings("removal")
    public ConsumerRecords<K, V> onConsume(ConsumerRecords<K, V> records) {
        return new ConsumerRecords<>(
                records.partitions().stream().collect(toMap(partition -> partition, records::records)));
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
