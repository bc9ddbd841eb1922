package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.client.cli.Cli;
import kafkalab.testing.Page;
import kafkalab.testing.Project;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

@Tag("pages")
class PagesIT {
    static Stream<Path> pages() {
        return Project.files().stream().filter(file -> file.toString().endsWith(".md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyJavaBlockIsTheSourceThatItNames(Path page) throws IOException {
        int excerpts = new Page(page).check("code", name -> Optional.of(source(name)));
        assertThat(excerpts).isGreaterThanOrEqualTo(StringUtils.countMatches(Files.readString(page), "```java"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkWithinTheProjectResolves(Path page) throws IOException {
        var links = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)").matcher(Files.readString(page));
        while (links.find()) {
            var target = links.group(1).isEmpty() ? page : page.resolveSibling(links.group(1));
            assertThat(target).exists();
            if (links.group(2) != null) {
                assertThat(anchors(target)).as("headings of " + target).contains(links.group(2));
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.matches("#+ .*"))
                .map(line ->
                        line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String source(String name) {
        var files = Project.files().stream().filter(file -> file.endsWith(name)).toList();
        assertThat(files).as("files named " + name).hasSize(1);
        return text(files.get(0));
    }

    static String text(Path file) {
        return org.assertj.core.api.Assertions.contentOf(file.toFile(), UTF_8);
    }

    @Test
    void theReferenceHasEachCommandsOwnHelp() throws IOException {
        var page = new Page(Project.HOME.resolve("docs/commands.md"));
        int shown = page.check(
                "help",
                name -> Optional.of(
                        Cli.commandLine("lab " + name, Main.command(name)).getUsageMessage(CommandLine.Help.Ansi.OFF)));
        assertThat(shown).as("all but Apache's two").isEqualTo(Main.COMMANDS.size() - 2);
    }
}
