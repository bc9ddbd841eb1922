package kafkalab.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.course.exercise.Exercise;
import org.apache.commons.lang3.StringUtils;

/**
 * One paragraph of an exercise's file of answers: a few edits, and what the verdict must say. docs/contributing.md has
 * the format.
 *
 * @param base "starter", "solution", or "released" for the starter of the first release
 */
record Answer(boolean right, String base, String title, List<String> lines) {
    /** Maven runs a module's tests in its folder. */
    private static final Path FOLDER = Path.of("src/test/answers");

    private static final String IMPORTS = Stream.of(
                    "java.time",
                    "java.util",
                    "java.util.concurrent",
                    "org.apache.kafka.clients.consumer",
                    "org.apache.kafka.clients.producer",
                    "org.apache.kafka.common",
                    "org.apache.kafka.common.errors",
                    "org.apache.kafka.common.serialization")
            .map(name -> "import " + name + ".*;")
            .collect(joining());

    static List<Answer> all(Exercise exercise) throws IOException {
        return Stream.of(Files.readString(FOLDER.resolve(exercise.className() + ".txt"), UTF_8)
                        .split("\n\n"))
                .map(paragraph -> {
                    var lines = paragraph.replaceAll("\n +", " ").lines().toList();
                    var head = lines.get(0).split(":? ", 3);
                    assertThat(head[0]).isIn("right", "wrong");
                    return new Answer(head[0].equals("right"), head[1], head[2], lines.subList(1, lines.size()));
                })
                .toList();
    }

    String verdict() {
        var said = lines.stream().filter(line -> line.startsWith("says ")).findFirst();
        return right ? "^passed$" : "(?s)" + said.orElseThrow().substring("says ".length());
    }

    /** Writes it, with its helper classes, and returns its file. */
    Path write(Exercise exercise, Path folder) throws IOException {
        var name = exercise.className() + ".java";
        var source = switch (base) {
            case "starter" -> exercise.starter();
            case "solution" -> exercise.solution();
            case "released" -> Files.readString(FOLDER.resolve("released").resolve(name), UTF_8);
            default -> throw new IllegalArgumentException(base);
        };
        for (var line : lines) {
            if (line.startsWith("file ")) {
                var words = line.split(" ", 3);
                Files.writeString(folder.resolve(words[1]), IMPORTS + words[2]);
            } else if (!line.startsWith("says ") && !line.equals("no imports")) {
                source = edited(source, line);
            }
        }
        return Files.writeString(folder.resolve(name), (lines.contains("no imports") ? "" : IMPORTS) + source);
    }

    private static String edited(String source, String edit) {
        assertThat(edit).contains(" =>");
        var old = Stream.of(StringUtils.substringBefore(edit, " =>").split(" \\.\\.\\. "))
                        .map(Pattern::quote)
                        .collect(joining("(?s:.*?)"))
                + (edit.startsWith("// TODO =>") ? ".*" : "");
        assertThat(source).containsPattern(old);
        return source.replaceFirst(old, StringUtils.substringAfter(edit, " =>").strip());
    }

    @Override
    public String toString() {
        return (right ? "right: " : "wrong: ") + title;
    }
}
