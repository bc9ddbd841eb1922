package kafkalab.crash.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.TextInput;
import org.apache.commons.io.IOUtils;

/** The values of the records that a crash test sends. */
final class OrderTemplate {
    private static final String ID = "{id}";
    private static final int LARGEST = 16 * 1024;

    private OrderTemplate() {}

    static String read(Path file) {
        try (var bytes = Files.newInputStream(file)) {
            if (Files.size(file) > 4 * LARGEST) {
                throw tooLarge(file);
            }
            var text = IOUtils.toString(TextInput.of(bytes, UTF_8).reader())
                    .replaceAll("\r\n?", "\n")
                    .strip();
            if (text.length() > LARGEST) {
                throw tooLarge(file);
            } else if (!text.contains(ID)) {
                throw LabException.usage(
                        file + " has no " + ID + ".", "Put " + ID + " where each record's own number goes.");
            }
            return text;
        } catch (CharacterCodingException e) {
            throw LabException.usage(file + " is not UTF-8 text.", "Save it again with the encoding UTF-8.");
        } catch (IOException e) {
            throw LabException.usage("Cannot read the file " + file + ".", "Check the path after --template.");
        }
    }

    private static LabException tooLarge(Path file) {
        return LabException.usage(
                file + " is longer than " + Figures.count(LARGEST) + " characters.", "Give one small record.");
    }

    static String value(Optional<String> template, String id, String customer) {
        return template.map(text -> text.replace(ID, id))
                .orElseGet(
                        () -> "{\"id\":" + id + ",\"customer\":\"" + customer + "\",\"item\":\"tea\",\"cents\":250}");
    }

    /** It is no JSON, XML or number. It has an id, by which it can be found wherever it ends up. */
    static String unparsable(String id) {
        return "<{unparsable " + id;
    }
}
