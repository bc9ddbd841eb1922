package kafkalab.commit;

import java.util.List;
import java.util.Map;
import kafkalab.commit.steps.CommitExercises;
import kafkalab.course.exercise.Exercise;
import kafkalab.testing.ExerciseContract;

class CommitExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return CommitExercises.all();
    }

    @Override
    protected Map<String, String> startersAfterAFailure() {
        return Map.of("commit-in-finally", "committed past");
    }
}
