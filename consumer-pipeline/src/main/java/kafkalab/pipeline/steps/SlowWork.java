package kafkalab.pipeline.steps;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import kafkalab.client.time.Await;
import kafkalab.crash.Tally;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A handler that waits 5 ms for each record, as for a remote call, and watches what is done to each key. */
final class SlowWork implements Consumer<ConsumerRecord<String, String>> {
    final Tally tally = new Tally();
    final AtomicInteger outOfOrder = new AtomicInteger();
    final AtomicInteger overlaps = new AtomicInteger();
    final AtomicInteger mostAtOnce = new AtomicInteger();

    private final Set<String> keysInWork = ConcurrentHashMap.newKeySet();
    private final Map<String, Long> newestOfKey = new ConcurrentHashMap<>();
    private final AtomicLong firstAt = new AtomicLong();

    @Override
    public void accept(ConsumerRecord<String, String> record) {
        firstAt.compareAndSet(0, Await.now());
        if (!keysInWork.add(record.key())) {
            overlaps.incrementAndGet();
        }
        mostAtOnce.accumulateAndGet(keysInWork.size(), Math::max);
        boolean isRepeat = tally.isHandled(record.partition(), record.offset());
        if (newestOfKey.merge(record.key(), record.offset(), Math::max) > record.offset() && !isRepeat) {
            outOfOrder.incrementAndGet();
        }
        Await.pause(Duration.ofMillis(5));
        tally.handled(record);
        keysInWork.remove(record.key());
    }

    double perSecondSoFar() {
        return tally.handlings() * 1000.0 / (Await.now() - firstAt.get());
    }
}
