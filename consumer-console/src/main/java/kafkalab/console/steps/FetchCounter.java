package kafkalab.console.steps;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;

/** Named in metric.reporters, it has a consumer say on stderr, as it closes, how many fetches it made. */
public final class FetchCounter implements MetricsReporter {
    static final String LABEL = "Fetches: ";

    private volatile List<KafkaMetric> fetches = List.of();

    @Override
    public void init(List<KafkaMetric> metrics) {
        metrics.forEach(this::metricChange);
    }

    @Override
    public void metricChange(KafkaMetric metric) {
        if (metric.metricName().name().equals("fetch-total")) {
            fetches = List.of(metric);
        }
    }

    @Override
    public void metricRemoval(KafkaMetric metric) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {
        fetches.forEach(total -> System.err.println(LABEL + ((Number) total.metricValue()).longValue()));
    }
}
