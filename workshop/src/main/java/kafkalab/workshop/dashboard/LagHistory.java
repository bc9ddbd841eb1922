package kafkalab.workshop.dashboard;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last minute of each group's lag in one topic. It is kept here, so that a reload does not empty the chart. */
final class LagHistory {
    private static final long KEPT_MS = 60_000;
    /** No line joins two looks that are further apart, since nobody knows what lay between them. */
    private static final long GAP_MS = 2000;

    record Point(long at, @Nullable Long lag) {}

    private record Sample(long at, Map<String, Long> lags) {}

    private final Deque<Sample> samples = new ArrayDeque<>();

    synchronized void add(Picture picture) {
        var last = samples.peekLast();
        if (last != null && picture.at() - last.at() > GAP_MS) {
            samples.add(new Sample(last.at() + 1, Map.of()));
        }
        var lags = new HashMap<String, Long>();
        for (var group : picture.groups()) {
            if (group.lag() != null) {
                lags.put(group.name(), group.lag());
            }
        }
        samples.add(new Sample(picture.at(), lags));
        samples.removeIf(sample -> sample.at() < picture.at() - KEPT_MS);
    }

    synchronized List<Point> of(String group) {
        var points = new ArrayList<Point>();
        samples.forEach(
                sample -> points.add(new Point(sample.at(), sample.lags().get(group))));
        return points;
    }
}
