package kafkalab.tools;

import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import kafkalab.client.cli.LabException;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.client.settings.PropertiesFile;
import kafkalab.client.settings.SettingNames;
import org.jspecify.annotations.Nullable;

/** The properties of a console tool's formatter or reader. One that nobody asks for is a mistake. */
public final class ToolProperties {
    private final String option;
    private final Map<String, String> values = new TreeMap<>();
    private final Set<String> known = new TreeSet<>();

    /** A pair beats a flag, which beats the file. */
    public ToolProperties(String option, @Nullable Path file, Map<String, String> fromFlags, List<String> pairs) {
        this.option = option;
        if (file != null) {
            values.putAll(PropertiesFile.read(file));
        }
        values.putAll(fromFlags);
        values.putAll(ConnectionOptions.pairs(option, pairs));
    }

    public Optional<String> text(String name) {
        known.add(name);
        return Optional.ofNullable(values.get(name));
    }

    public boolean flag(String name, boolean unset) {
        var value = text(name).orElse(String.valueOf(unset)).strip();
        if (!value.matches("(?i)true|false")) {
            throw LabException.usage(name + " is set to '" + value + "'.", "It must be true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    /** The properties whose names start with the prefix, without it. */
    public Map<String, String> below(String prefix) {
        var names =
                values.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
        known.addAll(names);
        return names.stream().collect(toMap(name -> name.substring(prefix.length()), values::get));
    }

    public void refuseUnknown() {
        for (var name : values.keySet()) {
            if (!known.contains(name) && SettingNames.isKnown(name)) {
                throw LabException.usage(
                        name + " is a setting of Kafka's client, not a " + option + ".",
                        "Give it with --command-property.");
            } else if (!known.contains(name)) {
                throw LabException.unknown(option, name, known);
            }
        }
    }
}
