package kafkalab.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafkalab.broker.Scratch;
import kafkalab.course.Venue;
import kafkalab.course.exercise.Exercise;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** What every exercise promises. A lesson's test extends this. {@code -Dexercise=NAME} picks one. */
@ExtendWith(BrokerExtension.class)
public abstract class ExerciseContract {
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
    Stream<DynamicTest> itFailsAsShippedForTheIntendedReason(Venue venue) {
        return forEach(exercise -> assertThat(verdict(exercise, exercise.starter(), venue))
                .containsPattern(expected(exercise).asShipped()));
    }

    @TestFactory
    Stream<DynamicTest> aPlausibleWrongAnswerFails(Venue venue) {
        return forEach(exercise -> assertThat(
                        verdict(exercise, expected(exercise).wrongAnswer().apply(exercise), venue))
                .containsPattern(expected(exercise).whenWrong()));
    }

    @TestFactory
    Stream<DynamicTest> itsSolutionPasses(Venue venue) {
        return forEach(exercise -> {
            assertThat(verdict(exercise, exercise.solution(), venue)).isEqualTo("passed");
            assertThat(exercise.hints()).hasSize(3).doesNotContain(exercise.reasons());
        });
    }

    @TestFactory
    @Tag("thorough")
    Stream<DynamicTest> itsSolutionPassesTenTimesInTen(Venue venue) {
        return IntStream.range(0, 10).boxed().flatMap(run -> itsSolutionPasses(venue));
    }

    private Expectation expected(Exercise exercise) {
        return requireNonNull(expectations().get(exercise.name()));
    }

    private Stream<DynamicTest> forEach(ThrowingConsumer<Exercise> test) {
        var chosen = exercises().stream()
                .filter(exercise -> exercise.name().equals(System.getProperty("exercise", exercise.name())));
        return DynamicTest.stream(chosen, Exercise::name, test);
    }

    protected static String verdict(Exercise exercise, String source, Venue venue) throws Exception {
        var file = Files.writeString(Scratch.folder("answer").resolve(exercise.className() + ".java"), source);
        return exercise.judge(file, venue).orElse("passed");
    }
}
