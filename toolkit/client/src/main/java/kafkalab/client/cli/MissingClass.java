package kafkalab.client.cli;

import java.io.File;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.config.ConfigException;

/** What to say about a class that a setting or an option names, and that is in no jar here. */
public final class MissingClass {
    /** The libraries that people most often lack, by how their classes' names start. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "io.confluent.kafka.serializers.KafkaAvro", "io.confluent:kafka-avro-serializer",
            "io.confluent.kafka.serializers.protobuf.", "io.confluent:kafka-protobuf-serializer",
            "io.confluent.kafka.serializers.json.", "io.confluent:kafka-json-schema-serializer",
            "software.amazon.msk.auth.iam.", "software.amazon.msk:aws-msk-iam-auth",
            "io.strimzi.kafka.oauth.client.", "io.strimzi:kafka-oauth-client");

    /** Kafka's settings and Java's login keep no ClassNotFoundException, only these words. */
    private static final Pattern IN_WORDS =
            Pattern.compile("(?:Class (?=\\S+ (?:could not|cannot) be found)|No LoginModule found for )([\\w.$]+)");

    private MissingClass() {}

    /** Empty if the failure has another cause. */
    public static Optional<LabException> behind(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .flatMap(link -> nameIn(link).stream())
                .findFirst()
                .map(name -> new LabException(cause(name), cure(name)));
    }

    private static Optional<String> nameIn(Throwable failure) {
        var message = String.valueOf(failure.getMessage());
        if (failure instanceof ClassNotFoundException) {
            return Optional.of(message);
        } else if (failure instanceof ConfigException || failure instanceof LoginException) {
            return IN_WORDS.matcher(message).results().findFirst().map(found -> found.group(1));
        }
        return Optional.empty();
    }

    static String cause(String name) {
        return "There is no class " + name + ".";
    }

    static String cure(String name) {
        if (name.startsWith("org.apache.kafka.common.") || name.startsWith("org.apache.kafka.clients.")) {
            return "Kafka's client has no class of that name. Check its spelling.";
        }
        var library = LIBRARIES.entrySet().stream()
                .filter(known -> name.startsWith(known.getKey()))
                .findFirst()
                .map(known -> "It is in " + known.getValue() + ".")
                .orElse("Check that this is its full name, with the package.");
        var example = Shell.USERS == Shell.POSIX
                ? "export CLASSPATH='/path/to/jars/*'"
                : "set CLASSPATH=C:\\jars\\*\nIn PowerShell: $env:CLASSPATH='C:\\jars\\*'";
        return library + "\nPut its jar, and those that it needs, on CLASSPATH: " + example + absentEntry();
    }

    private static String absentEntry() {
        return Stream.of(System.getenv().getOrDefault("CLASSPATH", "").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty() && !new File(entry.replaceFirst("\\*$", ".")).exists())
                .findFirst()
                .map(entry -> "\nCLASSPATH names " + entry + ", which does not exist.")
                .orElse("");
    }
}
