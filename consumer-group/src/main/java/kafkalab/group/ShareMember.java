package kafkalab.group;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A member of a share group: the broker lends it single records, not partitions. Any number of
 * members can work on one partition, in no particular order.
 *
 * <p>Guarantee: at least once, however long a job or an outage takes. If the handler throws
 * {@link BadJob}, the record is rejected. After any other exception it is tried again until it
 * succeeds. The broker itself gives a record up after five deliveries, as when five members in a
 * row die or stop while they hold it.
 */
public final class ShareMember implements Runnable {
    /** What a handler throws when the fault is in the record, and no retry can help. */
    public static final class BadJob extends RuntimeException {
        public BadJob(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    private static final Logger log = LoggerFactory.getLogger(ShareMember.class);
    private static final long LONGEST_WAIT_MS = 5000;

    private final KafkaShareConsumer<String, String> consumer;
    private final String topic;
    private final Consumer<ConsumerRecord<String, String>> handler;
    /** The handler runs here, so that the polling thread is free to renew the record's lock. */
    private final ExecutorService worker = Executors.newSingleThreadExecutor();

    private final CountDownLatch stopping = new CountDownLatch(1);

    public ShareMember(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        this.consumer =
                new KafkaShareConsumer<>(settings(overrides), new StringDeserializer(), new StringDeserializer());
        this.topic = topic;
        this.handler = handler;
    }

    static Properties settings(Properties overrides) {
        var settings = new Properties();
        settings.put("bootstrap.servers", "127.0.0.1:9092");
        // A new share group starts at the end, unless its group config share.auto.offset.reset says otherwise.
        settings.put("group.id", "packers");
        settings.put("allow.auto.create.topics", "false");
        settings.putAll(overrides);
        // The guarantee depends on these, so no override changes them.
        // We say for each record how it went.
        settings.put("share.acknowledgement.mode", "explicit");
        // Borrow one record at a time. By default a member takes whole batches, and the others wait.
        settings.put("share.acquire.mode", "record_limit");
        settings.put("max.poll.records", "1");
        return settings;
    }

    @Override
    public void run() {
        try {
            consumer.setAcknowledgementCommitCallback((offsets, failure) -> {
                if (failure != null) {
                    log.warn("An acknowledgement failed, so {} may come again: {}", offsets, failure.toString());
                }
            });
            consumer.subscribe(List.of(topic));
            while (stopping.getCount() > 0) {
                // The next poll, or close, sends the acknowledgement.
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    acknowledgeWhenDone(record, worker.submit(() -> work(record)));
                }
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException("The handler failed", e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            worker.shutdownNow();
            consumer.close(Duration.ofSeconds(3));
        }
    }

    private AcknowledgeType work(ConsumerRecord<String, String> record) throws InterruptedException {
        for (long wait = 100; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
            try {
                handler.accept(record);
                return AcknowledgeType.ACCEPT;
            } catch (BadJob e) {
                log.warn("Rejecting {}: {}", name(record), e.getMessage());
                return AcknowledgeType.REJECT;
            } catch (RuntimeException e) {
                log.warn("Will try {} again: {}", name(record), e.toString());
                // Another member gets one chance. After that we keep the record: a released one comes
                // back at once, so an outage would use up its five deliveries in a moment.
                boolean firstDelivery = record.deliveryCount().orElseThrow() == 1;
                if (firstDelivery || stopping.await(wait, TimeUnit.MILLISECONDS)) {
                    return AcknowledgeType.RELEASE;
                }
            }
        }
    }

    /** A record is ours only until its lock runs out, after 30 s by default, so a long job must renew it. */
    private void acknowledgeWhenDone(ConsumerRecord<String, String> record, Future<AcknowledgeType> job)
            throws ExecutionException, InterruptedException {
        long lockMillis = consumer.acquisitionLockTimeoutMs().orElse(30_000);
        do {
            try {
                consumer.acknowledge(record, job.get(lockMillis / 4, TimeUnit.MILLISECONDS));
                return;
            } catch (TimeoutException stillWorking) {
                consumer.acknowledge(record, AcknowledgeType.RENEW);
            }
        } while (isRenewed());
        log.warn("Lost the lock on {}. Another member may do this job too.", name(record));
        job.get();
    }

    /** Sends the renewal. If it is granted, the next poll returns the same record. */
    private boolean isRenewed() {
        boolean granted = consumer.commitSync().values().stream().allMatch(Optional::isEmpty);
        return granted && !consumer.poll(Duration.ofSeconds(5)).isEmpty();
    }

    private static String name(ConsumerRecord<?, ?> record) {
        return "offset " + record.offset() + " of partition " + record.partition();
    }

    /** Ends {@link #run} after the job in hand. Safe to call from any thread. */
    public void shutdown() {
        stopping.countDown();
    }

    /** Prints what is sent to "orders" from now on. The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + settings(overrides).get("bootstrap.servers"));
        var example = new ShareMember(overrides, "orders", ShareMember::print);

        // On Ctrl-C the JVM halts as soon as its hooks have returned, so this one waits for run() to end.
        var ended = new CompletableFuture<Void>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            example.shutdown();
            ended.completeOnTimeout(null, 30, TimeUnit.SECONDS).join(); // Not for ever: the handler may hang.
        }));
        try {
            example.run();
        } finally {
            ended.complete(null);
        }
    }

    private static void print(ConsumerRecord<String, String> record) {
        System.out.println("partition " + record.partition() + ", offset " + record.offset() + ": " + record.value());
    }
}
