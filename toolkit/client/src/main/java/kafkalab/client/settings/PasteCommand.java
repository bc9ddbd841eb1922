package kafkalab.client.settings;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.client.cli.Shell;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * Writes a command for the user to paste. It always names the cluster, since one that did not would
 * act on whatever runs at the default address, and it never holds a secret.
 */
public final class PasteCommand {
    private static final String LEFT_OUT = "...";

    private PasteCommand() {}

    /** {@code words} come after {@code ./lab}, and each stays one word in a shell. */
    public static String of(ClientSettings cluster, Object... words) {
        var reach = Stream.concat(Stream.of("--bootstrap-server", cluster.address()), cluster.flags().stream());
        return Stream.concat(Stream.of(words).map(String::valueOf), reach)
                .map(Shell.USERS::quoted)
                .collect(joining(" ", Shell.USERS.spelled("./lab "), ""));
    }

    /** Moves a stopped group to the oldest records of these topics, and of no others. */
    public static String rewind(ClientSettings cluster, String group, Collection<String> topics) {
        var words = new ArrayList<>(List.of("groups", "--group", group));
        topics.forEach(topic -> words.addAll(List.of("--topic", topic)));
        words.addAll(List.of("--reset-offsets", "--to-earliest", "--execute"));
        return of(cluster, words.toArray());
    }

    /** The flags that log in again: the file, and those single settings that are about getting in. */
    static List<String> flags(@Nullable Path file, Map<String, String> singleSettings) {
        var flags = new ArrayList<String>();
        if (file != null) {
            flags.addAll(List.of("--command-config", file.toAbsolutePath().toString()));
        }
        singleSettings.forEach((name, value) -> {
            if (name.matches("(security|ssl|sasl)\\..*")) {
                flags.addAll(List.of("--command-property", name + "=" + (mayBeSecret(name) ? LEFT_OUT : value)));
            }
        });
        return flags;
    }

    private static boolean mayBeSecret(String name) {
        var known = AdminClientConfig.configDef().configKeys().get(name);
        return known == null || known.type == ConfigDef.Type.PASSWORD || name.endsWith(".url");
    }
}
