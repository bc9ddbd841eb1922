package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.commit.steps.CommitExercises;
import kafkalab.course.LessonCluster;
import kafkalab.course.exercise.Exercise;
import kafkalab.testing.ExerciseContract;
import org.junit.jupiter.api.Test;

class CommitExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return CommitExercises.all();
    }

    @Override
    protected Map<String, Expectation> expectations() {
        return Map.of(
                "off-by-one",
                        new Expectation(
                                "offset \\d+ was handled twice",
                                solutionWith("(?s)(handler.accept\\(record\\);)(.*place\\)\\);)", "$2 $1"),
                                "Offset \\d+ was never handled"),
                "commit-in-finally",
                        new Expectation(
                                "Offsets \\d+-\\d+ were never handled; the group had committed \\d+",
                                solutionWith(
                                        "forEach\\(handler\\)",
                                        "forEach(record -> { try { handler.accept(record); } catch (RuntimeException e) {} })"),
                                "went on without"),
                "commit-on-revoke",
                        new Expectation(
                                "joined and left, offsets 0-.* twice",
                                solutionWith(
                                        "(?s)onPartitionsRevoked(.*)onPartitionsLost",
                                        "onPartitionsLost$1onPartitionsRevoked"),
                                "handled twice"));
    }

    @Override
    protected Map<String, String> startersAfterAFailure() {
        return Map.of("commit-in-finally", "committed past");
    }

    @Test
    void aBareCommitOnRevocationFailsBecauseCloseCallsItToo(LessonCluster venue) throws Exception {
        var exercise = named("commit-on-revoke");
        var source = solutionWith("commitSync\\(handled\\)", "commitSync()").apply(exercise);
        assertThat(verdict(exercise, source, venue)).contains("committed although they were never handled");
    }
}
