package kafkalab.seek;

import java.util.List;
import kafkalab.course.exercise.Exercise;
import kafkalab.seek.steps.SeekExercises;
import kafkalab.testing.ExerciseContract;

class SeekExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return SeekExercises.all();
    }
}
