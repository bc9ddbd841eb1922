package kafkalab.course.view;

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

    public static String count(double number) {
        return String.format(Locale.ROOT, "%,.0f", number);
    }

    public static String times(double ratio) {
        return String.format(Locale.ROOT, "%.1fx", ratio);
    }
}
