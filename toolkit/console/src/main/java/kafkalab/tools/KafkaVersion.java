package kafkalab.tools;

import java.util.ResourceBundle;

/** What {@code --version} prints. */
public final class KafkaVersion {
    private KafkaVersion() {}

    /** From the file that kafka-clients carries, since the class that reads it there is internal. */
    public static String ofClient() {
        return ResourceBundle.getBundle("kafka.kafka-version").getString("version");
    }
}
