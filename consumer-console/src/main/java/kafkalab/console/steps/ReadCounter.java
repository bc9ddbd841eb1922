package kafkalab.console.steps;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;

/** Counts a consumer's fetches and polls from outside, as its metrics reporter and its interceptor. */
public final class ReadCounter implements MetricsReporter, ConsumerInterceptor<Object, Object> {
    private static final String COUNTS = "lab.counts";

    /** Read them once the consumer has closed. */
    static final class Counts {
        long fetches;
        long polls;
    }

    private Counts counts = new Counts();
    private volatile List<KafkaMetric> fetchTotal = List.of();

    /** The consumer makes its own instances of this class, so the counts reach them as a setting. */
    static Counts addTo(Properties settings) {
        var counts = new Counts();
        settings.put(COUNTS, counts);
        settings.put("metric.reporters", ReadCounter.class.getName());
        settings.put("interceptor.classes", ReadCounter.class.getName());
        return counts;
    }

    @Override
    public void configure(Map<String, ?> settings) {
        counts = (Counts) requireNonNull(settings.get(COUNTS));
    }

    @Override
    public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
        counts.polls++;
        return records;
    }

    @Override
    public void init(List<KafkaMetric> metrics) {
        metrics.forEach(this::metricChange);
    }

    @Override
    public void metricChange(KafkaMetric metric) {
        if (metric.metricName().name().equals("fetch-total")) {
            fetchTotal = List.of(metric);
        }
    }

    @Override
    public void close() {
        fetchTotal.forEach(total -> counts.fetches = ((Number) total.metricValue()).longValue());
    }

    @Override
    public void metricRemoval(KafkaMetric metric) {}

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}
}
