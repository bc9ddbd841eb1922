package kafkalab.course.command;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import kafkalab.client.cli.LabException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * An example as its lesson lists it for {@code lab run}.
 *
 * @param type the class whose settings it runs on
 * @param topic the default; empty if that is the example's setting topic.name
 */
public record Example(String name, Class<?> type, Kind kind, String topic, ExampleCommand command, String description) {
    /** It decides which options the example gets. */
    public enum Kind {
        PRODUCER,
        /** It joins no group, and needs its topic to be there. */
        READER,
        /** It joins a group, and prints in its own way. */
        PROGRAM,
        /** It joins a group, and its handler can be made slow, or made to crash. */
        MEMBER,
        SHARE_MEMBER
    }

    public static Example of(Kind kind, Class<?> type, ExampleCommand command, String description) {
        return new Example(type.getSimpleName(), type, kind, "orders", command, description);
    }

    public static Example member(Class<?> type, ExampleCommand command, String description) {
        return of(Kind.MEMBER, type, command, description);
    }

    public static Example reader(Class<?> type, ExampleCommand command, String description) {
        return of(Kind.READER, type, command, description);
    }

    public Example on(String defaultTopic) {
        return new Example(name, type, kind, defaultTopic, command, description);
    }

    public Example named(String other) {
        return new Example(other, type, kind, topic, command, description);
    }

    /** What the example's own file makes of these overrides. */
    public Map<String, String> settings(Properties overrides) {
        try {
            var method = Stream.of(type.getDeclaredMethods())
                    .filter(each -> each.getName().matches("settings|consumerSettings"))
                    .findFirst()
                    .orElseThrow(() -> new LabException(
                            type.getSimpleName() + " has no method settings(Properties) any more.",
                            "`lab run` finds the broker there. Put it back, or run the example's own main."));
            method.setAccessible(true);
            var settings = new TreeMap<String, String>();
            ((Properties) method.invoke(null, overrides))
                    .forEach((setting, value) ->
                            settings.put(setting.toString(), value.toString().strip()));
            return settings;
        } catch (ReflectiveOperationException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNullElse(e.getCause(), e));
        }
    }
}
