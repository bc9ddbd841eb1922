package kafkalab.course.exercise;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import kafkalab.crash.Event;

/** What the polling threads of a learner's processes were seen to do. Any thread may use it. */
public final class ObservedPolls implements Consumer<Event> {
    private final Map<Integer, Long> positions = new HashMap<>();
    private final Set<Long> awaited = new HashSet<>();
    private long largest;

    ObservedPolls() {}

    @Override
    public synchronized void accept(Event event) {
        if (event.kind() == Event.Kind.POLLED) {
            largest = Math.max(largest, event.offset() - positions.getOrDefault(event.partition(), 0L));
            positions.put(event.partition(), event.offset());
        } else if (event.kind() == Event.Kind.AWAITED) {
            awaited.add(event.offset());
        }
    }

    public synchronized boolean haveReturned(int partition, long offset) {
        return positions.getOrDefault(partition, 0L) > offset;
    }

    /** The most offsets that one poll has brought from one partition. */
    public synchronized long largest() {
        return largest;
    }

    synchronized boolean haveWaitedFor(long offset) {
        return awaited.contains(offset);
    }
}
