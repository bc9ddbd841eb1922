package kafkalab.pipeline;

import java.util.List;
import java.util.Map;
import kafkalab.course.exercise.Exercise;
import kafkalab.pipeline.exercises.PipelineExercises;
import kafkalab.testing.ExerciseContract;

class PipelineExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return PipelineExercises.all();
    }

    @Override
    protected Map<String, Expectation> expectations() {
        return Map.of(
                "poison",
                        new Expectation(
                                "(?s)never handled.*cannot be handled",
                                solutionWith("\\s*\\.get\\(\\)", "; producer.flush()"),
                                "committed all the same"),
                "double-invoice",
                        new Expectation(
                                "offsets 0-\\d+ are in the output twice",
                                starterWith("// TODO", "settings.put(\"enable.idempotence\", \"true\");"),
                                "in the output twice"),
                "vanishing-orders",
                        new Expectation(
                                "Offsets? \\d+.* never handled; the group had committed",
                                starterWith("commitAsync", "commitSync"),
                                "never handled"));
    }
}
