package kafkalab.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.course.LessonCluster;
import kafkalab.course.exercise.Exercise;
import kafkalab.group.steps.GroupExercises;
import kafkalab.testing.ExerciseContract;
import org.junit.jupiter.api.Test;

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
                                "evicted from its group, offsets? \\d+"),
                "quiet-restart",
                        new Expectation(
                                "joined as a stranger",
                                solutionWith(", hostName\\)", ", \"billing\")"),
                                "FencedInstanceIdException"));
    }

    @Test
    void evictedAlsoAcceptsALongerInterval(LessonCluster venue) throws Exception {
        var source = starterWith("// TODO", "settings.put(\"max.poll.interval.ms\", \"300000\");")
                .apply(named("evicted"));
        assertThat(verdict(named("evicted"), source, venue)).isEqualTo("passed");
    }
}
