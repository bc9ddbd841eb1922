package kafkalab.client.cli;

import java.util.Locale;

/** Numbers as the lessons write them, whatever the machine's language. */
public final class Figures {
    private Figures() {}

    public static String seconds(long millis) {
        return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** "1 member", "2 members". */
    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String count(double number) {
        return String.format(Locale.ROOT, "%,.0f", number);
    }

    public static String times(double ratio) {
        return String.format(Locale.ROOT, "%.1fx", ratio);
    }
}
