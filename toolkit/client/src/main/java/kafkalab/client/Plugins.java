package kafkalab.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Classes that a user names: Kafka's own, or theirs from CLASSPATH, where Apache's scripts look too. */
public final class Plugins {
    private Plugins() {}

    /** {@code wellKnown} are the names to suggest. */
    public static <T> T create(String className, Class<T> type, List<String> wellKnown) {
        try {
            var constructor = Class.forName(className.strip(), true, loader())
                    .asSubclass(type)
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ClassNotFoundException e) {
            var bySimpleName = wellKnown.stream().collect(toMap(Plugins::simpleName, name -> name));
            throw LabException.usage(
                    "There is no class " + className + ".",
                    Nearest.to(simpleName(className), bySimpleName.keySet())
                            .map(near -> "Did you mean " + bySimpleName.get(near) + "?")
                            .orElse("Give its full name, and put a jar of your own on CLASSPATH."));
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw LabException.usage(
                    "Cannot use " + className + " as a " + type.getSimpleName() + ": "
                            + ExceptionUtils.getRootCauseMessage(e),
                    "It must implement " + type.getName() + ", with a constructor that takes nothing.");
        }
    }

    private static String simpleName(String className) {
        return className.replaceAll(".*[.$]", "");
    }

    private static ClassLoader loader() {
        var files = Stream.of(requireNonNullElse(System.getenv("CLASSPATH"), "").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> entry.endsWith("*")
                        ? Stream.of(
                                requireNonNullElse(new File(entry.replaceFirst("\\*$", ".")).listFiles(), new File[0]))
                        : Stream.of(new File(entry)));
        try {
            return new URLClassLoader(FileUtils.toURLs(files.toArray(File[]::new)), Plugins.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
