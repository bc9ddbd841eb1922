package kafkalab.course.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafkalab.client.LabException;
import kafkalab.client.TextInput;
import kafkalab.launcher.Javac;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.slf4j.Logger;

/** One source file of a learner's, compiled against Kafka's client. */
public record OwnCode(Path classes, String className) {
    /** A fault in the file, such as the compiler's own report. */
    public static final class Mistake extends LabException {
        Mistake(String cause, String cure) {
            super(cause, cure);
        }
    }

    public static String read(Path source) throws IOException {
        try (var bytes = Files.newInputStream(source)) {
            return IOUtils.toString(TextInput.of(bytes, UTF_8).reader());
        } catch (CharacterCodingException e) {
            throw new Mistake(source + " is not UTF-8 text.", "Save it again with the encoding UTF-8.");
        }
    }

    public static OwnCode compile(Path source, Path classes) throws IOException {
        var name = String.valueOf(source.getFileName()).replaceFirst("\\.java$", "");
        // javac refuses a byte-order mark, so it gets a plain copy.
        var plain = Files.writeString(classes.resolve(name + ".java"), read(source));
        var errors = Javac.compile(List.of(plain), List.of(jarOf(KafkaConsumer.class), jarOf(Logger.class)), classes);
        if (errors.isPresent()) {
            throw new Mistake(
                    source.getFileName() + " does not compile.",
                    errors.get().replace(plain.toString(), source.toString()));
        }
        try (var files = Files.walk(classes)) {
            var file = files.filter(each -> each.endsWith(name + ".class"))
                    .findFirst()
                    .orElseThrow(() ->
                            new Mistake(source + " has no class " + name + ".", "Name the class after its file."));
            return new OwnCode(
                    classes,
                    classes.relativize(file)
                            .toString()
                            .replace(File.separatorChar, '.')
                            .replaceFirst("\\.class$", ""));
        }
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
