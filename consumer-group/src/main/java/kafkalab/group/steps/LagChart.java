package kafkalab.group.steps;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kafkalab.client.cli.Figures;
import org.apache.commons.lang3.StringUtils;

/** Lag over time, as columns. */
final class LagChart {
    private static final int COLUMNS = 80;
    private static final int ROWS = 10;

    private record Sample(long millis, int members, long lag) {}

    private final List<Sample> samples = new ArrayList<>();

    void add(long millis, int members, long lag) {
        samples.add(new Sample(millis, members, lag));
    }

    /** Records a second by which lag grew with that many members: the slope of the best straight line. */
    double growth(int members) {
        var phase =
                samples.stream().filter(sample -> sample.members() == members).toList();
        double middle = phase.stream().mapToLong(Sample::millis).average().orElse(0);
        double rise = phase.stream()
                .mapToDouble(sample -> (sample.millis() - middle) * sample.lag())
                .sum();
        double run = phase.stream()
                .mapToDouble(sample -> Math.pow(sample.millis() - middle, 2))
                .sum();
        return 1000 * rise / run;
    }

    @Override
    public String toString() {
        long start = samples.get(0).millis();
        long span = samples.get(samples.size() - 1).millis() - start;
        var columns = IntStream.range(0, COLUMNS)
                .mapToObj(column -> samples.stream()
                        .filter(sample -> sample.millis() >= start + span * column / (COLUMNS - 1))
                        .findFirst()
                        .orElseThrow())
                .toList();
        long top = columns.stream().mapToLong(Sample::lag).max().orElse(0);

        var chart = new StringBuilder();
        for (int row = ROWS; row >= 1; row--) {
            double level = top * (row - 0.5) / ROWS;
            chart.append("%7s |".formatted(row % 5 == 0 ? Figures.count((double) top * row / ROWS) : ""));
            chart.append(columns.stream()
                            .map(sample -> sample.lag() >= level ? "#" : " ")
                            .collect(joining()))
                    .append('\n');
        }
        return chart + "      0 +" + "-".repeat(COLUMNS - 8) + StringUtils.leftPad(" " + Figures.seconds(span), 8, '-')
                + "\nmembers  "
                + columns.stream()
                        .map(sample -> String.valueOf(sample.members()))
                        .collect(joining());
    }
}
