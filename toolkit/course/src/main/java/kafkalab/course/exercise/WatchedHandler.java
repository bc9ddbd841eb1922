package kafkalab.course.exercise;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.client.time.Await;
import kafkalab.course.command.ChildMain;
import kafkalab.crash.Event;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.InterruptException;

/**
 * The handler that a learner's code is given. It reports when the polling thread waits for it, so
 * that a check knows, however slow the machine, that no early commit is still to come.
 */
final class WatchedHandler implements Consumer<ConsumerRecord<String, String>> {
    private final Consumer<ConsumerRecord<String, String>> work;
    private final Thread polling;
    private final Set<ConsumerRecord<String, String>> inHand = ConcurrentHashMap.newKeySet();

    WatchedHandler(Consumer<ConsumerRecord<String, String>> work, Thread polling) {
        this.work = work;
        this.polling = polling;
        var watcher = new Thread(this::watch);
        watcher.setDaemon(true);
        watcher.start();
    }

    @Override
    public void accept(ConsumerRecord<String, String> record) {
        inHand.add(record);
        try {
            work.accept(record);
        } catch (InterruptException stopped) {
            throw stopped;
        } catch (RuntimeException e) {
            // A type that the learner's code can name.
            throw new IllegalArgumentException(e.getMessage(), e);
        } finally {
            inHand.remove(record);
        }
    }

    private void watch() {
        while (true) {
            Await.pause(Duration.ofMillis(20));
            for (var record : Set.copyOf(inHand)) {
                if (waitsOutsideKafka() && inHand.remove(record)) {
                    ChildMain.report(new Event(Event.Kind.AWAITED, record.partition(), record.offset(), ""));
                }
            }
        }
    }

    private boolean waitsOutsideKafka() {
        return Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(polling.getState())
                && Stream.of(polling.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().startsWith("org.apache.kafka."));
    }
}
