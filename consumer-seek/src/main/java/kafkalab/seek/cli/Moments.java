package kafkalab.seek.cli;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.time.TimeSpans;

/** Reads a point in time as people type it. */
final class Moments {
    static final String FORMS =
            "2026-03-01T09:30, with or without a zone; a date; epoch milliseconds; or an age such as 10m.";

    private static final DateTimeFormatter DATE_AND_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][X]['['VV']']")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Moments() {}

    /** A time without a zone is in the clock's. A time before 1970, which Kafka cannot look up, becomes 1970. */
    static Instant parse(String typed, Clock clock) {
        var text = typed.strip().replaceFirst("(?<=\\d) (?=\\d)", "T");
        try {
            var moment =
                    TimeSpans.parse(text).map(clock.instant()::minus).orElseGet(() -> absolute(text, clock.getZone()));
            return Instant.ofEpochMilli(Math.max(0, moment.toEpochMilli()));
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw LabException.usage("'" + typed + "' is not a time.", "Write " + FORMS);
        }
    }

    private static Instant absolute(String text, ZoneId zone) {
        if (text.matches("\\d{10}")) {
            throw LabException.usage(
                    text + " looks like epoch seconds, and Kafka counts milliseconds.", "Write " + text + "000.");
        } else if (text.matches("\\d+")) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        } else if (!text.contains(":")) {
            return LocalDate.parse(text).atStartOfDay(zone).toInstant();
        }
        var parsed = DATE_AND_TIME.parseBest(text, ZonedDateTime::from, LocalDateTime::from);
        return (parsed instanceof LocalDateTime local ? local.atZone(zone) : (ZonedDateTime) parsed).toInstant();
    }

    /** Parses, and tells the user what was understood. */
    static Instant echoed(String typed) {
        var moment = parse(typed, Clock.system(ZoneId.systemDefault()));
        Terminal.notice("Understood " + typed + " as "
                + moment.atZone(ZoneId.systemDefault()).toOffsetDateTime() + " (" + moment.toEpochMilli()
                + " in epoch milliseconds).");
        return moment;
    }
}
