package kafkalab.seek;

import java.util.List;
import java.util.Map;
import kafkalab.course.exercise.Exercise;
import kafkalab.seek.exercises.SeekExercises;
import kafkalab.testing.ExerciseContract;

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
}
