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
    /** Throws the compiler's own report if the file has a mistake. */
    public static OwnCode compile(Path source, Path classes) throws IOException {
        var name = String.valueOf(source.getFileName()).replaceFirst("\\.java$", "");
        // javac refuses a byte-order mark, so it gets a plain copy.
        var plain = classes.resolve(name + ".java");
        try (var bytes = Files.newInputStream(source)) {
            Files.writeString(plain, IOUtils.toString(TextInput.of(bytes, UTF_8).reader()));
        } catch (CharacterCodingException e) {
            throw new LabException(source + " is not UTF-8 text.", "Save it again with the encoding UTF-8.");
        }
        var errors = Javac.compile(List.of(plain), List.of(jarOf(KafkaConsumer.class), jarOf(Logger.class)), classes);
        if (errors.isPresent()) {
            throw new LabException(
                    source + " does not compile.", errors.get().replace(plain.toString(), source.toString()));
        }
        try (var files = Files.walk(classes)) {
            var file = files.filter(each -> each.endsWith(name + ".class"))
                    .findFirst()
                    .orElseThrow(() ->
                            new LabException(source + " has no class " + name + ".", "Name the class after its file."));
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
