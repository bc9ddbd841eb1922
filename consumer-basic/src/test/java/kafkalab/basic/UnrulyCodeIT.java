package kafkalab.basic;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import kafkalab.basic.steps.BasicExercises;
import kafkalab.course.LessonCluster;
import kafkalab.testing.BrokerExtension;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("tools")
@Isolated("It counts this JVM's child processes.")
@ExtendWith(BrokerExtension.class)
class UnrulyCodeIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "oops | PollLoop.java:\\d+: error",
                "while (topic != null) System.out.print(topic.repeat(100)); | prints without end",
                "throw new IllegalStateException(topic); | threw at PollLoop.java:\\d+: java.lang.IllegalStateException",
                "System.exit(0); | called System.exit"
            })
    void unrulyCodeGetsAClearVerdictAndLeavesNoProcess(String code, String verdict, LessonCluster venue)
            throws Exception {
        assertThat(verdictOn(code, venue, Duration.ofSeconds(90))).containsPattern(verdict);
    }

    @Test
    void codeThatNeverPollsIsGivenUpOn(LessonCluster venue) throws Exception {
        assertThat(verdictOn("while (topic != null) {}", venue, Duration.ofSeconds(1)))
                .contains("still running after 1 s");
    }

    private String verdictOn(String code, LessonCluster venue, Duration patience) throws Exception {
        var exercise = BasicExercises.all().get(0);
        var source = exercise.starter().replaceFirst("// TODO.*", code);
        var file = Files.writeString(folder.resolve(exercise.className() + ".java"), source);
        var verdict = exercise.judge(file, venue, patience).orElse("passed");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
        return verdict;
    }
}
