package kafkalab.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.course.Lab;
import kafkalab.course.exercise.Exercise;
import kafkalab.pipeline.steps.PipelineExercises;
import kafkalab.testing.ExerciseContract;
import kafkalab.testing.ExerciseRun;
import kafkalab.testing.OldInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineExercisesIT extends ExerciseContract {
    @Override
    protected List<Exercise> exercises() {
        return PipelineExercises.all();
    }

    @Override
    protected Map<String, String> startersAfterAFailure() {
        return Map.of("vanishing-orders", "committed past");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void doubleInvoiceCommitsNoOrderWhoseCopyWasRefused(boolean solved, Lab lab) throws Exception {
        var exercise = named("double-invoice");
        var refusing = lab.topic("refusing", 1, Map.of("max.message.bytes", "10"));
        var run = new ExerciseRun(lab);
        run.start(exercise, solved ? exercise.solution() : exercise.starter(), refusing, record -> {});
        assertThat(run.outcome(0)).contains("RecordTooLargeException");
    }

    @Test
    void doubleInvoicesSolutionCommitsBehindAnOldInterceptor(Lab lab) throws Exception {
        var exercise = named("double-invoice");
        // For the consumer alone: the producer is made from the same settings.
        var source = exercise.solution()
                .replace("new KafkaConsumer<>(settings", """
                new KafkaConsumer<>(new Properties() {{ putAll(settings); put("interceptor.classes", "%s"); }}
                """.formatted(OldInterceptor.class.getName()));
        var run = new ExerciseRun(lab);
        run.start(exercise, source, lab.topic("output", 1), record -> {});
        assertThat(run.outcome(19)).contains("committed past");
    }
}
