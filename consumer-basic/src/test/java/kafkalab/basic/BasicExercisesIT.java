package kafkalab.basic;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.basic.steps.BasicExercises;
import kafkalab.course.LessonCluster;
import kafkalab.course.exercise.Exercise;
import kafkalab.testing.ExerciseContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BasicExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return BasicExercises.all();
    }

    @Override
    protected Map<String, Expectation> expectations() {
        return Map.of(
                "poll-loop",
                        new Expectation(
                                "(?s)never handled.*returned", solutionWith("while \\(true\\)", ""), "returned"),
                "silent-group",
                        new Expectation(
                                "Offsets 0-\\d+ were never handled",
                                solutionWith(
                                        "(?=var consumer)", "settings.put(\"group.id\", \"lab-\" + Math.random());"),
                                "A group that had committed \\d handled offsets 0-"),
                "wrong-key",
                        new Expectation(
                                "is the number 1, but",
                                solutionWith("new IntegerDes", "new org.apache.kafka.common.serialization.LongDes"),
                                "RecordDeserializationException"),
                "clean-exit",
                        new Expectation(
                                "still counts it as a member",
                                starterWith("(?s)stopping = true;(.*)consumer.wakeup", "$1consumer.close"),
                                // Which of the two depends on whether close() is over before the next poll().
                                "ConcurrentModificationException|already been closed"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "oops | PollLoop.java:\\d+: error",
                "while (topic != null) System.out.print(topic.repeat(100)); | prints without end",
                "throw new IllegalStateException(topic); | threw at PollLoop.java:\\d+: java.lang.IllegalStateException",
                "System.exit(0); | called System.exit"
            })
    void unrulyCodeGetsAClearVerdictAndLeavesNoProcess(String code, String verdict, LessonCluster venue)
            throws Exception {
        var exercise = exercises().get(0);
        assertThat(verdict(exercise, starterWith("// TODO.*", code).apply(exercise), venue))
                .containsPattern(verdict);
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @Test
    void codeThatNeverPollsIsGivenUpOn(LessonCluster venue) throws Exception {
        var source = starterWith("// TODO.*", "while (topic != null) {}").apply(named("poll-loop"));
        assertThat(verdict(named("poll-loop"), source, venue, Duration.ofSeconds(1)))
                .contains("still running after 1 s");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @Override
    protected Map<String, String> startersAfterAFailure() {
        return Map.of("poll-loop", "it returned"); // It has no loop yet.
    }
}
