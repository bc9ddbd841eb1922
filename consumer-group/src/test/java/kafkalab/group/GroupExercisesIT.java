package kafkalab.group;

import java.util.List;
import kafkalab.course.exercise.Exercise;
import kafkalab.group.steps.GroupExercises;
import kafkalab.testing.ExerciseContract;

class GroupExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return GroupExercises.all();
    }
}
