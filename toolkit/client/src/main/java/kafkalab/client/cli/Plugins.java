package kafkalab.client.cli;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Classes that a user names: Kafka's own, or theirs from CLASSPATH, where Apache's scripts look too. */
public final class Plugins {
    private Plugins() {}

    /** {@code wellKnown} are the names to suggest. */
    public static <T> T create(String className, Class<T> type, List<String> wellKnown) {
        try {
            var constructor = Class.forName(className.strip()).asSubclass(type).getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ClassNotFoundException e) {
            throw LabException.usage(
                    MissingClass.cause(className),
                    meant(className.strip(), wellKnown)
                            .map(near -> "Did you mean " + near + "?")
                            .orElseGet(() -> MissingClass.cure(className.strip())));
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            var needed = MissingClass.behind(e);
            if (needed.isPresent()) {
                throw LabException.usage(
                        className + " needs another class.",
                        String.valueOf(needed.get().getMessage()));
            }
            throw LabException.usage(
                    "Cannot use " + className + " as a " + type.getSimpleName() + ": "
                            + ExceptionUtils.getRootCauseMessage(e),
                    "It must implement " + type.getName() + ", with a constructor that takes nothing.");
        }
    }

    /** Only a slip of the fingers, or a short form such as IntDeserializer. Another's package is no slip. */
    private static Optional<String> meant(String typed, List<String> wellKnown) {
        var slip = NearestName.within(2, typed, wellKnown);
        if (slip.isPresent() || !typed.matches("[^.]*|(org\\.apache\\.)?kafka\\..*")) {
            return slip;
        }
        var stem = simpleName(typed).replaceFirst("Deserializer$", "");
        return wellKnown.stream()
                .filter(known -> NearestName.within(2, simpleName(typed), List.of(simpleName(known)))
                                .isPresent()
                        || (stem.length() > 2 && simpleName(known).startsWith(stem)))
                .findFirst();
    }

    private static String simpleName(String className) {
        return className.replaceAll(".*[.$]", "");
    }
}
