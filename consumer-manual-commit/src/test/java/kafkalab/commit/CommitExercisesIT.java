package kafkalab.commit;

import java.util.List;
import java.util.Map;
import kafkalab.commit.exercises.CommitExercises;
import kafkalab.course.exercise.Exercise;
import kafkalab.testing.ExerciseContract;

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
                                solutionWith("(?s)(handler.accept\\(record\\);)(.*\\+ 1\\)\\)\\);)", "$2 $1"),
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
}
