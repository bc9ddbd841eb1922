package kafkalab.client.time;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a span of time as people type it: 90s, 10m, 2h, 7d. */
public final class TimeSpans {
    private static final Pattern AGE = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");

    private TimeSpans() {}

    public static Optional<Duration> parse(String text) {
        var age = AGE.matcher(text.strip());
        if (!age.matches()) {
            return Optional.empty();
        }
        var unit = switch (age.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Optional.of(Duration.of(Long.parseLong(age.group(1)), unit));
    }
}
