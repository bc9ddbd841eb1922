package kafkalab.course;

import java.util.Locale;

/** The two ways in which a consumer group can work, as {@code group.protocol} names them. */
public enum Protocol {
    CLASSIC,
    CONSUMER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
