package kafkalab.basic;

import java.util.List;
import java.util.Map;
import kafkalab.basic.steps.BasicExercises;
import kafkalab.course.exercise.Exercise;
import kafkalab.testing.ExerciseContract;

class BasicExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return BasicExercises.all();
    }

    @Override
    protected Map<String, String> startersAfterAFailure() {
        return Map.of("poll-loop", "it returned"); // It has no loop yet.
    }
}
