package kafkalab.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import kafkalab.course.LessonCluster;
import kafkalab.course.exercise.Exercise;
import kafkalab.testing.BrokerExtension;
import kafkalab.tests.steps.TestingExercises;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(BrokerExtension.class)
@Execution(ExecutionMode.CONCURRENT)
class CatchTheLossIT {
    private static final Exercise EXERCISE = TestingExercises.all().get(0);
    private static final String ASSERTION = "assertThat(committed()).isLessThanOrEqualTo(3);";

    @TempDir
    Path folder;

    private String verdict(String source, LessonCluster cluster) throws Exception {
        return EXERCISE.judge(Files.writeString(folder.resolve("CatchTheLoss.java"), source), cluster)
                .orElse("pass");
    }

    @Test
    void theStarterFailsAndTheSolutionPasses(LessonCluster cluster) throws Exception {
        assertThat(verdict(EXERCISE.starter(), cluster)).contains("passes for a loop that commits each batch before");
        assertThat(verdict(EXERCISE.solution(), cluster)).isEqualTo("pass");
    }

    static Stream<Arguments> answers() {
        return Stream.of(
                arguments(
                        ASSERTION,
                        "assertThat(committed()).isZero();",
                        "fails for a loop that commits after each record"),
                arguments(
                        ASSERTION,
                        "assertThat(committed()).isEqualTo(3);",
                        "fails for a loop that commits each batch after"),
                arguments(ASSERTION, "", "passes for a loop that commits each batch before"),
                arguments(ASSERTION, "System.exit(0);", "No test ran to its end"),
                arguments("@Test", "", "No test ran to its end"),
                arguments(ASSERTION, "assertThat(committed()).isIn(0L, 1L, 2L, 3L);", "pass"),
                arguments(ASSERTION, "org.junit.jupiter.api.Assertions.assertTrue(committed() < 4);", "pass"));
    }

    @ParameterizedTest
    @MethodSource("answers")
    @Tag("tools")
    void otherAnswersAreJudgedByWhatTheyCatch(String old, String replacement, String expected, LessonCluster cluster)
            throws Exception {
        assertThat(EXERCISE.solution()).contains(old);
        var verdict = verdict(EXERCISE.solution().replace(old, replacement), cluster);
        assertThat(verdict).contains(expected).matches(said -> said.equals("pass") == expected.equals("pass"));
    }
}
