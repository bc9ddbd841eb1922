package kafkalab.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kafkalab.course.Report;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A Markdown page whose fenced blocks come from elsewhere. A comment before a block names its source:
 *
 * <pre>
 * &lt;!-- code: SampleConsumer.java from "consumer.subscribe" to "while (" --&gt;
 * &lt;!-- output: basic resume --&gt;
 * </pre>
 *
 * Code must match exactly. Of output only the verdicts must, since figures vary from run to run.
 */
public final class Page {
    private static final Pattern BLOCK = Pattern.compile("""
            <!-- (?<kind>\\w+): (?<source>.+?)(?: from "(?<from>.*?)")?(?: to "(?<to>.*?)")? -->
            ```\\w*
            (?<body>(?s:.*?))```
            """);
    private static final Pattern VERDICT = Pattern.compile("(?m)^" + Pattern.quote(Report.HOLDS) + ".*\n( {5}.*\n)*");

    private final Path file;
    private final boolean refresh;

    public Page(Path file) {
        this(file, "refresh".equals(System.getProperty("lab.pages")));
    }

    Page(Path file, boolean refresh) {
        this.file = file;
        this.refresh = refresh;
    }

    /** Checks each block of this kind, whose whole text {@code source} gives by name. Returns how many there are. */
    public int check(String kind, Function<String, Optional<String>> source) throws IOException {
        return check(kind, source, text -> text);
    }

    /** Checks the blocks that show this step: its output up to the last verdict. */
    public int checkOutput(String step, String output) throws IOException {
        var text = output.replace("\r\n", "\n");
        int end =
                VERDICT.matcher(text).results().mapToInt(MatchResult::end).max().orElse(0);
        var shown = text.substring(0, end).replaceFirst("^\n+", "");
        return check("output", name -> Optional.of(shown).filter(any -> name.equals(step)), Page::verdicts);
    }

    private int check(String kind, Function<String, Optional<String>> source, UnaryOperator<String> essence)
            throws IOException {
        var page = Files.readString(file);
        var refreshed = new StringBuilder();
        int copied = 0;
        int blocks = 0;
        for (var block = BLOCK.matcher(page); block.find(); ) {
            var whole =
                    block.group("kind").equals(kind) ? source.apply(block.group("source")) : Optional.<String>empty();
            if (whole.isPresent()) {
                var actual = excerpt(whole.get(), block.group("from"), block.group("to"));
                if (!refresh) {
                    assertThat(essence.apply(block.group("body")))
                            .as(
                                    "%s has drifted from %s. `mvn verify -Ppages` refreshes it",
                                    file, block.group("source"))
                            .isEqualTo(essence.apply(actual));
                }
                refreshed.append(page, copied, block.start("body")).append(actual);
                copied = block.end("body");
                blocks++;
            }
        }
        if (refresh) {
            Files.writeString(file, refreshed.append(page.substring(copied)));
        }
        return blocks;
    }

    private static String verdicts(String output) {
        return VERDICT.matcher(output).results().map(MatchResult::group).collect(joining());
    }

    /** From the first line that contains {@code from} to the next that contains {@code to}, with its brackets closed. */
    private String excerpt(String whole, @Nullable String from, @Nullable String to) {
        var lines = whole.lines().toList();
        int first = from == null ? 0 : find(lines, 0, from);
        int end = to == null ? lines.size() : find(lines, first, to) + 1;
        while (end < lines.size() && isOpen(String.join("", lines.subList(first, end)))) {
            end++;
        }
        var text = String.join("\n", lines.subList(first, end));
        return (from == null ? text : text.stripIndent()) + "\n";
    }

    private static boolean isOpen(String code) {
        return StringUtils.countMatches(code, '{') > StringUtils.countMatches(code, '}');
    }

    private int find(List<String> lines, int start, String text) {
        return IntStream.range(start, lines.size())
                .filter(line -> lines.get(line).contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError(file + " quotes a line that is gone: " + text));
    }
}
