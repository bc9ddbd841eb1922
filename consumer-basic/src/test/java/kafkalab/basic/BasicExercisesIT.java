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

    @Override
    protected Map<String, String> startersAfterAFailure() {
        return Map.of("poll-loop", "it returned"); // It has no loop yet.
    }
}
