package kafkalab.pipeline.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Map;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Holds a producer up for good at the invoice for offset 25, so that a kill finds its batch half written. */
public final class StuckAt25 implements ProducerInterceptor<String, String>, ConsumerInterceptor<String, String> {
    @Override
    public ProducerRecord<String, String> onSend(ProducerRecord<String, String> invoice) {
        while (new String(invoice.headers().lastHeader("original.offset").value(), UTF_8).equals("25")) {
            Await.pause(Duration.ofHours(1));
        }
        return invoice;
    }

    /** The consumer is made from the same settings. */
    @Override
    public ConsumerRecords<String, String> onConsume(ConsumerRecords<String, String> records) {
        return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
