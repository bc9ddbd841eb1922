package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workshop's jar, started outside the checkout, on files that an earlier version of the lab wrote. */
class StoredExercisesIT {
    private static final Path STORED = Path.of("src/test/resources/my-exercises-format-1");
    private static final String WORK = "src/main/java/PollLoop.java";

    @TempDir
    Path folder;

    private String lab(String words) {
        var jar = Project.HOME.resolve("workshop/target/workshop.jar").toAbsolutePath();
        return new Run(Run.java("-jar", jar, words).directory(folder.toFile()))
                .exits(0)
                .out();
    }

    @Test
    void workAndProgressOpenUnchanged() throws IOException {
        var mine = folder.resolve("my-exercises");
        FileUtils.copyDirectory(STORED.toFile(), mine.toFile());

        assertThat(lab("check")).containsPattern("done +poll-loop").contains("1 of", "./lab check silent-group");
        assertThat(mine.resolve("progress.properties")).hasSameBinaryContentAs(STORED.resolve("progress.properties"));
        assertThat(Files.readString(mine.resolve("src/main/java/SilentGroup.java")))
                .startsWith("import ")
                .contains("TODO");
        assertThat(lab("hint silent-group")).contains("Hint 3 of 3");
        assertThat(lab("solution poll-loop")).contains("Why:").doesNotContain("package");
        assertThat(lab("check poll-loop"))
                .contains("[ok] poll-loop", "Why: Joining the group", "./lab check silent-group");
        assertThat(mine.resolve(WORK)).hasSameBinaryContentAs(STORED.resolve(WORK));

        lab("reset poll-loop");
        assertThat(mine.resolve("kept/PollLoop-1.java")).hasSameBinaryContentAs(STORED.resolve("kept/PollLoop-1.java"));
        assertThat(mine.resolve("kept/PollLoop-2.java")).hasSameBinaryContentAs(STORED.resolve(WORK));
    }
}
