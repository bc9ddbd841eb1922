package kafkalab.group;

import java.util.List;
import java.util.Map;
import kafkalab.course.exercise.Exercise;
import kafkalab.group.exercises.GroupExercises;
import kafkalab.testing.ExerciseContract;

class GroupExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return GroupExercises.all();
    }

    @Override
    protected Map<String, Expectation> expectations() {
        return Map.of(
                "share-the-work",
                        new Expectation(
                                "two copies running, offsets? .* twice",
                                starterWith("UUID.randomUUID\\(\\)", "ProcessHandle.current().pid()"),
                                "handled twice"),
                "evicted",
                        new Expectation(
                                "CommitFailedException",
                                starterWith("consumer.commitSync\\(\\);", "try { $0 } catch (RuntimeException e) {}"),
                                "evicted from its group, offsets? 0"),
                "quiet-restart",
                        new Expectation(
                                "joined as a stranger",
                                solutionWith(", hostName\\)", ", \"billing\")"),
                                "FencedInstanceIdException"));
    }
}
