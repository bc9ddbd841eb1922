package kafkalab.basic;

import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * The whole program around {@link SampleConsumer}: it prints the records of testTopic until Ctrl-C,
 * and then leaves its group cleanly. If the consumer fails, so does the program.
 */
public final class KafkaConsumerDemo {
    private KafkaConsumerDemo() {}

    public static void main(String[] args) {
        run(new Properties(), "testTopic", System.out::println);
    }

    public static void run(Properties overrides, String topic, Consumer<String> printer) {
        var consumer = new SampleConsumer(overrides, topic, record -> printer.accept(SampleConsumer.describe(record)));

        // On Ctrl-C the JVM runs its shutdown hooks and then halts, so the hook must wait for close().
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            consumer.shutdown();
            awaitEnd(consumer);
        }));

        var failure = new AtomicReference<Throwable>();
        consumer.setUncaughtExceptionHandler((thread, e) -> failure.set(e));
        consumer.start();
        awaitEnd(consumer);
        if (failure.get() != null) {
            throw new IllegalStateException("The consumer failed", failure.get());
        }
    }

    private static void awaitEnd(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
