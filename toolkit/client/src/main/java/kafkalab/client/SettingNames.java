package kafkalab.client;

import java.util.Collection;
import java.util.HashSet;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Catches a mistyped setting, which Kafka's clients would ignore without a word. */
public final class SettingNames {
    private SettingNames() {}

    /** Refuses a near miss. Any other unknown name only gets a notice: a deserializer may want it. */
    public static void check(Collection<String> names, String source, Collection<String> alsoKnown) {
        if (names.isEmpty()) {
            return;
        }
        var known = new HashSet<>(alsoKnown);
        known.addAll(ConsumerConfig.configNames());
        known.addAll(ProducerConfig.configNames());
        known.addAll(AdminClientConfig.configNames());
        for (var name : names) {
            if (known.contains(name) || name.matches("(config\\.providers|((key|value)\\.)?(de)?serializer)\\..+")) {
                continue;
            }
            var meant = Nearest.within(2, name, known);
            if (meant.isPresent()) {
                throw new LabException(
                        source + " sets '" + name + "', which Kafka does not know and would ignore.",
                        "Did you mean " + meant.get() + "?");
            }
            if (!name.matches("[\\w-]+(\\.[\\w-]+)+")) {
                // It may be the second half of a line that holds a password, so it is not shown.
                throw new LabException(
                        source + " has a line that is not a setting.",
                        "Write each as name=value on one line, and start a comment with #.");
            }
            Terminal.notice(source + " sets '" + name + "', which is not a setting of Kafka's own clients.");
        }
    }
}
