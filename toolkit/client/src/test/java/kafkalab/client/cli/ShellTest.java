package kafkalab.client.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --topic        | --topic            | --topic
            127.0.0.1:9092 | 127.0.0.1:9092     | 127.0.0.1:9092
            orders:0,1     | orders:0,1         | "orders:0,1"
            Ann's group    | 'Ann'\\''s group'  | "Ann's group"
            C:\\my.conf    | 'C:\\my.conf'      | C:\\my.conf
            C:\\a b\\c     | 'C:\\a b\\c'       | "C:\\a b\\c"
            """)
    void aWordStaysOneWord(String word, String posix, String windows) {
        assertThat(Shell.POSIX.quoted(word)).isEqualTo(posix);
        assertThat(Shell.WINDOWS.quoted(word)).isEqualTo(windows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"R&D", "$group", "%PATH%", "a\"b", "a`b", "a^b", "a|b", "a\nb", "a b\\", "\u201Ca", ""})
    void whatAWindowsShellWouldActOnIsLeftToTheUser(String word) {
        assertThat(Shell.WINDOWS.quoted(word)).isEqualTo("<fill-in>");
    }
}
