package kafkalab.seek;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.course.LessonCluster;
import kafkalab.course.exercise.Exercise;
import kafkalab.seek.steps.SeekExercises;
import kafkalab.testing.ExerciseContract;
import org.junit.jupiter.api.Test;

class SeekExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return SeekExercises.all();
    }

    @Override
    protected Map<String, Expectation> expectations() {
        return Map.of(
                "replay-once",
                        new Expectation(
                                "joined and left, offsets 0-.* twice",
                                starterWith("consumer.seekToBeginning.*", ""),
                                "Offsets 0-.* never handled"),
                "quiet-partition",
                        new Expectation(
                                "NullPointerException",
                                starterWith(
                                        "consumer.seek\\(partition, found.offset\\(\\)\\)",
                                        "{ if (found != null) $0; }"),
                                "hours older"),
                "find-the-end",
                        new Expectation(
                                "sent after it had started",
                                starterWith("record.offset\\(\\) == end - 1", "--end == 0"),
                                "sent after it had started"));
    }

    @Test
    void replayOnceSurvivesARebalanceBeforeItsFirstRecord(LessonCluster venue) throws Exception {
        var exercise = named("replay-once");
        // The first poll joins and seeks while paused, so that the forced rebalance comes before any commit.
        var source = solutionWith("while \\(true\\)", """
                while (consumer.assignment().isEmpty()) { consumer.poll(Duration.ofMillis(10)); }
                consumer.enforceRebalance();
                $0""")
                .apply(exercise)
                .replace("consumer.seekToBeginning(List.of(partition));", """
                consumer.seekToBeginning(List.of(partition));
                if (pauses++ < 2) { consumer.pause(List.of(partition)); }""")
                .replace("private final Set", "int pauses; private final Set");
        assertThat(verdict(exercise, source, venue)).isEqualTo("passed");
    }
}
