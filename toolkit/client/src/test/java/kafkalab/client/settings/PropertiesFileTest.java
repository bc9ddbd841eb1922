package kafkalab.client.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aMarkAndWindowsLineEndsChangeNothing(String encoding) throws IOException {
        var file = Files.writeString(folder.resolve("a"), "\uFEFFgroup.id=zoë\r\nacks=all", Charset.forName(encoding));
        assertThat(PropertiesFile.read(file)).isEqualTo(Map.of("group.id", "zoë", "acks", "all"));
    }

    @Test
    void anotherEncodingIsRefusedRatherThanGarbled() throws IOException {
        var file = Files.writeString(folder.resolve("a"), "group.id=zoë\n", Charset.forName("windows-1252"));
        assertThatThrownBy(() -> PropertiesFile.read(file)).hasMessageContaining("not UTF-8");
    }

    @Test
    void aMissingFileNamesItsNearestNeighbour() throws IOException {
        Files.createFile(folder.resolve("client.properties.txt"));
        assertThatThrownBy(() -> PropertiesFile.read(folder.resolve("client.properties")))
                .hasMessageContaining("client.properties.txt?");
    }

    @Test
    void aHugeFileIsRefused() throws IOException {
        var file = Files.write(folder.resolve("a"), new byte[2 << 20]);
        assertThatThrownBy(() -> PropertiesFile.read(file)).hasMessageContaining("larger than 1 MiB");
    }

    @Test
    void halfAPasswordOnALineOfItsOwnIsNotEchoed() {
        assertThatThrownBy(() -> SettingNames.check(Map.of("hunter2\";", ""), "file", List.of()))
                .hasMessageContaining("not a setting")
                .hasMessageNotContaining("hunter2");
    }
}
