package kafkalab.client.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.NearestName;
import kafkalab.client.cli.TextInput;

/** Reads a properties file as editors save it. */
public final class PropertiesFile {
    private static final long LIMIT = 1 << 20;

    private PropertiesFile() {}

    public static Map<String, String> read(Path file) {
        var properties = new Properties();
        try (var in = Files.newInputStream(file)) {
            var content = in.readNBytes((int) LIMIT + 1);
            if (content.length > LIMIT) {
                throw new LabException(file + " is larger than 1 MiB.", "Name a properties file instead.");
            }
            properties.load(
                    TextInput.of(new ByteArrayInputStream(content), UTF_8).reader());
        } catch (NoSuchFileException e) {
            throw new LabException("There is no file " + file.toAbsolutePath() + ".", suggestionFor(file));
        } catch (CharacterCodingException e) {
            throw new LabException(file + " is not UTF-8 text.", "Save it again with the encoding UTF-8.");
        } catch (IllegalArgumentException e) {
            throw new LabException(
                    file + " has a backslash and a 'u' that are not a Unicode escape.",
                    "Write paths with forward slashes, as in C:/users/me/trust.p12.");
        } catch (IOException e) {
            throw new LabException("Cannot read " + file + ": " + e, "Name a file that you may read.");
        }
        var settings = new TreeMap<String, String>();
        properties.forEach((key, value) -> settings.put(key.toString(), value.toString()));
        return settings;
    }

    private static String suggestionFor(Path missing) {
        var folder = missing.toAbsolutePath().resolveSibling("").toFile();
        var neighbours = List.of(requireNonNullElse(folder.list(), new String[0]));
        var name = String.valueOf(missing.getFileName());
        return NearestName.to(name, neighbours)
                .map(near -> "Did you mean " + missing.resolveSibling(near) + "?")
                .orElse("Check the path; a relative one starts from the current folder.");
    }
}
