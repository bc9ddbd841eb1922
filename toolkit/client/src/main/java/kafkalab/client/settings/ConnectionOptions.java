package kafkalab.client.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kafkalab.client.cli.LabException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that connects. */
public final class ConnectionOptions {
    @Option(
            names = "--bootstrap-server",
            paramLabel = "HOST:PORT",
            description = "The broker to start from. Several are separated by commas.")
    private @Nullable String bootstrapServer;

    @Option(names = "--command-config", paramLabel = "FILE", description = "A properties file of client settings.")
    private @Nullable Path file;

    @Option(names = "--command-property", paramLabel = "K=V", description = "One client setting. It beats the file.")
    private List<String> properties = new ArrayList<>();

    /** Takes the values of Apache's older flags for the same two options. */
    public void addOldNames(@Nullable Path oldFile, List<String> oldProperties) {
        if (file != null && oldFile != null) {
            throw LabException.usage("Two files of settings are named.", "Give only --command-config.");
        }
        file = file == null ? oldFile : file;
        properties.addAll(0, oldProperties);
    }

    /** What the user asked for. {@code ownNames} are the settings that belong to the application. */
    public Map<String, String> settings(String... ownNames) {
        var settings = new TreeMap<String, String>();
        if (file != null) {
            PropertiesFile.read(file).forEach((name, value) -> settings.put(name, value.strip()));
            SettingNames.check(settings, file.toString(), List.of(ownNames));
        }
        var single = pairs("--command-property", properties);
        SettingNames.check(single, "--command-property", List.of(ownNames));
        settings.putAll(single);
        if (bootstrapServer != null) {
            settings.put("bootstrap.servers", bootstrapServer);
        }
        return settings;
    }

    public ClientSettings clientSettings() {
        return reaching(settings());
    }

    /** These settings, with the flags that let a pasted command in. */
    public ClientSettings reaching(Map<String, String> settings) {
        return new ClientSettings(settings, PasteCommand.flags(file, pairs("--command-property", properties)));
    }

    /** Reads the values of an option that takes {@code name=value}. */
    public static Map<String, String> pairs(String option, List<String> values) {
        var pairs = new TreeMap<String, String>();
        for (var value : values) {
            var pair = value.split("=", 2);
            if (pair.length < 2) {
                throw LabException.usage(option + " got a value without '='.", "Write it as name=value.");
            }
            pairs.put(pair[0], pair[1]);
        }
        return pairs;
    }
}
