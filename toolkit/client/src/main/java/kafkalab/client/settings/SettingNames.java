package kafkalab.client.settings;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.NearestName;
import kafkalab.client.cli.Terminal;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Catches a mistyped setting, which Kafka's clients would ignore without a word. */
public final class SettingNames {
    private SettingNames() {}

    public static boolean isKnown(String name) {
        return kafkasOwn().contains(name);
    }

    private static Set<String> kafkasOwn() {
        var names = new HashSet<>(ConsumerConfig.configNames());
        names.addAll(ProducerConfig.configNames());
        names.addAll(AdminClientConfig.configNames());
        return names;
    }

    /** Refuses a near miss. Any other unknown name only gets a notice: a deserializer may want it. */
    public static void check(Map<String, String> settings, String source, Collection<String> alsoKnown) {
        if (settings.isEmpty()) {
            return;
        }
        OtherClientsSettings.refuse(settings, source);
        var known = new HashSet<>(kafkasOwn());
        known.addAll(alsoKnown);
        for (var name : settings.keySet()) {
            if (known.contains(name) || name.matches("(config\\.providers|((key|value)\\.)?(de)?serializer)\\..+")) {
                continue;
            }
            if (OtherClientsSettings.has(name)) {
                Terminal.notice(source + " sets '" + name + "', which is another client's. Java's ignores it.");
                continue;
            }
            var meant = NearestName.within(2, name, known);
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
