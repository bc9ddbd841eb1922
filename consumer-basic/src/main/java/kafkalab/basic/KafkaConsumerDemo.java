package kafkalab.basic;

import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * The whole program around {@link SampleConsumer}: it prints the records of testTopic until Ctrl-C,
 * and then leaves its group cleanly. If the consumer fails, so does the program.
 * Copy {@link SampleConsumer} with it.
 */
public final class KafkaConsumerDemo {
    private KafkaConsumerDemo() {}

    /** The broker's address is an optional argument. */
    public static void main(String[] args) {
        var overrides = new Properties();
        if (args.length > 0) {
            overrides.put("bootstrap.servers", args[0]);
        }
        System.err.println("Broker: " + SampleConsumer.settings(overrides).get("bootstrap.servers"));
        run(overrides, "testTopic", System.out::println);
    }

    public static void run(Properties overrides, String topic, Consumer<String> printer) {
        var consumer = new SampleConsumer(overrides, topic, record -> printer.accept(SampleConsumer.describe(record)));

        // On Ctrl-C the JVM runs its shutdown hooks and then halts, so the hook must wait for close().
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            consumer.shutdown();
            awaitEnd(consumer, 30_000); // Not for ever: the handler may hang.
        }));

        var failure = new AtomicReference<Throwable>();
        consumer.setUncaughtExceptionHandler((thread, e) -> failure.set(e));
        consumer.start();
        awaitEnd(consumer, Long.MAX_VALUE);
        if (failure.get() != null) {
            throw new IllegalStateException("The consumer failed", failure.get());
        }
    }

    private static void awaitEnd(Thread thread, long millis) {
        try {
            thread.join(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
