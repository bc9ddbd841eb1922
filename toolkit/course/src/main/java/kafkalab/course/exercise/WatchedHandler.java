package kafkalab.course.exercise;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The handler that a learner's code is given. Two values make it throw. */
final class WatchedHandler implements Consumer<ConsumerRecord<String, String>> {
    private final Consumer<ConsumerRecord<String, String>> work;
    private final Inspector inspector = Inspector.INSTANCE;
    private final AtomicBoolean called = new AtomicBoolean();
    private final AtomicBoolean handedOff = new AtomicBoolean();

    WatchedHandler(Consumer<ConsumerRecord<String, String>> work) {
        this.work = work;
    }

    @Override
    public void accept(ConsumerRecord<String, String> record) {
        if (!inspector.isPoller() && !handedOff.getAndSet(true)) {
            Sign.HANDED_OFF.report();
            inspector.awaitPoller();
        }
        if (!called.getAndSet(true)) {
            Sign.HANDLER_CALLED.report();
        }
        if (inspector.finishedCount() >= 3) {
            inspector.reach(Point.MID_BATCH);
        }
        Object value = record.value(); // With another deserializer it is no String.
        if (CheckRun.POISON.equals(value)) {
            inspector.finished(record); // The check looks for its dead letter.
            throw new IllegalArgumentException("The record at offset " + record.offset() + " cannot be handled.");
        } else if (CheckRun.OUTAGE.equals(value) && !inspector.hasThrown()) {
            inspector.threw(record);
            throw new IllegalStateException("The database is away.");
        }
        work.accept(record);
        inspector.finished(record);
    }
}
