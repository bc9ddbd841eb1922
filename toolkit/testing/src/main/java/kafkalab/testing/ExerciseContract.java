package kafkalab.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafkalab.broker.TempFiles;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import kafkalab.course.exercise.Exercise;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What every exercise promises. A lesson's test extends this. {@code -Dexercise=NAME} picks one. */
@ExtendWith(BrokerExtension.class)
@Execution(ExecutionMode.CONCURRENT)
public abstract class ExerciseContract {
    /** No verdict here waits this out, so it can be far more than the busiest machine needs. */
    static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final String SAFE = "it threw .*the database is away";

    /**
     * How an exercise must fail.
     *
     * @param asShipped what the verdict on the starter must say
     * @param wrongAnswer a plausible attempt, made from the exercise's own texts
     * @param whenWrong what the verdict on that must say
     */
    public record Expectation(String asShipped, Function<Exercise, String> wrongAnswer, String whenWrong) {}

    protected abstract List<Exercise> exercises();

    protected abstract Map<String, Expectation> expectations();

    /** By exercise, what a starter does in place of ending with the handler's exception, if that is its subject. */
    protected Map<String, String> startersAfterAFailure() {
        return Map.of();
    }

    protected static Function<Exercise, String> starterWith(String regex, String replacement) {
        return exercise -> changed(exercise.starter(), regex, replacement);
    }

    protected static Function<Exercise, String> solutionWith(String regex, String replacement) {
        return exercise -> changed(exercise.solution(), regex, replacement);
    }

    private static String changed(String source, String regex, String replacement) {
        assertThat(source).containsPattern(regex);
        return source.replaceFirst(regex, replacement);
    }

    @TestFactory
    Stream<DynamicTest> itFailsAsShippedForTheIntendedReason(LessonCluster venue) {
        return forEach(exercise -> assertThat(verdict(exercise, exercise.starter(), venue))
                .containsPattern(expected(exercise).asShipped()));
    }

    @TestFactory
    Stream<DynamicTest> aPlausibleWrongAnswerFails(LessonCluster venue) {
        return forEach(exercise -> assertThat(
                        verdict(exercise, expected(exercise).wrongAnswer().apply(exercise), venue))
                .containsPattern(expected(exercise).whenWrong()));
    }

    @TestFactory
    Stream<DynamicTest> itsSolutionPasses(LessonCluster venue) {
        return forEach(exercise -> {
            assertThat(verdict(exercise, exercise.solution(), venue)).isEqualTo("passed");
            assertThat(exercise.hints()).hasSize(3).doesNotContain(exercise.reasons());
        });
    }

    @TestFactory
    Stream<DynamicTest> whenTheHandlerThrowsMidBatchItsSolutionCommitsNothingUnhandled(LessonCluster venue) {
        return forEach(exercise ->
                assertThat(afterAFailure(exercise, exercise.solution(), venue)).containsPattern(SAFE));
    }

    @TestFactory
    Stream<DynamicTest> whenTheHandlerThrowsMidBatchItsStarterHasNoFaultButItsOwn(LessonCluster venue) {
        return forEach(exercise -> assertThat(afterAFailure(exercise, exercise.starter(), venue))
                .containsPattern(startersAfterAFailure().getOrDefault(exercise.name(), SAFE)));
    }

    private static String afterAFailure(Exercise exercise, String source, LessonCluster venue) throws Exception {
        var report = new Report(System.out);
        try (var lab = new Lab(venue, Protocol.CLASSIC, report)) {
            var run = new ExerciseRun(lab);
            run.start(exercise, source, lab.topic("output", 1), record -> {
                if (record.offset() == 10) {
                    throw new IllegalStateException("the database is away");
                }
            });
            return run.outcome(10);
        }
    }

    @TestFactory
    @Tag("thorough")
    Stream<DynamicTest> itsSolutionPassesTenTimesInTen(LessonCluster venue) {
        return IntStream.range(0, 10).boxed().flatMap(run -> itsSolutionPasses(venue));
    }

    protected final Exercise named(String name) {
        return exercises().stream()
                .filter(exercise -> exercise.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Expectation expected(Exercise exercise) {
        return requireNonNull(expectations().get(exercise.name()));
    }

    private Stream<DynamicTest> forEach(ThrowingConsumer<Exercise> test) {
        var chosen = exercises().stream()
                .filter(exercise -> exercise.name().equals(System.getProperty("exercise", exercise.name())));
        return DynamicTest.stream(chosen, Exercise::name, test);
    }

    protected static String verdict(Exercise exercise, String source, LessonCluster venue) throws Exception {
        return verdict(exercise, source, venue, PATIENCE);
    }

    protected static String verdict(Exercise exercise, String source, LessonCluster venue, Duration patience)
            throws Exception {
        var file = Files.writeString(TempFiles.folder("answer").resolve(exercise.className() + ".java"), source);
        return exercise.judge(file, venue, patience).orElse("passed");
    }
}
