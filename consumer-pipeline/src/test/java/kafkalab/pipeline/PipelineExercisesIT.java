package kafkalab.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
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
    protected Map<String, Expectation> expectations() {
        return Map.of(
                "poison",
                        new Expectation(
                                "(?s)never handled.*cannot be handled",
                                solutionWith("\\s*\\.get\\(\\)", "; producer.flush()"),
                                "committed all the same"),
                "double-invoice",
                        new Expectation(
                                "offsets 0-\\d+ are in the output twice",
                                starterWith("// TODO", "settings.put(\"enable.idempotence\", \"true\");"),
                                "in the output twice"),
                "vanishing-orders",
                        new Expectation(
                                "Offsets? \\d+.* never handled; the group had committed",
                                starterWith("commitAsync", "commitSync"),
                                "never handled"));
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
        var source = solutionWith("new KafkaConsumer<>\\(settings", """
                new KafkaConsumer<>(new Properties() {{ putAll(settings); put("interceptor.classes", "%s"); }}
                """.formatted(OldInterceptor.class.getName()));
        var run = new ExerciseRun(lab);
        run.start(exercise, source.apply(exercise), lab.topic("output", 1), record -> {});
        assertThat(run.outcome(19)).contains("committed past");
    }

    @Test
    void poisonAcceptsCodeThatCatchesEveryException(LessonCluster venue) throws Exception {
        var source = solutionWith("catch \\(IllegalArgumentException", "catch (RuntimeException")
                .apply(named("poison"));
        assertThat(verdict(named("poison"), source, venue)).isEqualTo("passed");
    }
}
