package kafkalab.tests.steps;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import kafkalab.client.time.Await;
import kafkalab.course.exercise.CheckRun;
import kafkalab.course.exercise.Exercise;
import org.apache.commons.lang3.StringUtils;
import org.apiguardian.api.API;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;
import org.opentest4j.AssertionFailedError;

/** Lesson 7's exercise. Its check runs the learner's test against poll loops that are right and wrong. */
public final class TestingExercises implements Exercise.Check {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private TestingExercises() {}

    public static List<Exercise> all() {
        return List.of(new Exercise(
                "catch-the-loss", "A test that is green for a consumer that loses records", new TestingExercises()));
    }

    @Override
    public List<Class<?>> libraries() {
        return List.of(Test.class, Assertions.class, API.class, AssertionFailedError.class, Testable.class);
    }

    @Override
    public void judge(CheckRun run) throws IOException {
        var arguments = List.of(run.code().classes().toString(), run.code().className());
        var results = JUnitRun.of(
                run.lab(),
                PollLoops.class,
                arguments,
                child -> run.require(
                        Await.until(PATIENCE, () -> !child.isAlive()),
                        "Your test was still running after " + PATIENCE.toSeconds() + " s",
                        "it waits for something that never comes"));

        for (var loop : PollLoops.values()) {
            var its = results.stream()
                    .filter(result -> result.label().equals(loop.name()))
                    .toList();
            run.require(
                    !its.isEmpty(),
                    "No test ran to its end",
                    "the static field pollLoop is gone, or no method has @Test");
            var failure = its.stream().filter(result -> !result.passed()).findFirst();
            if (loop.loses) {
                run.require(
                        failure.isPresent(),
                        "Your test passes for a loop that " + loop.description
                                + ".\nThat loop loses records when the handler throws",
                        "no test makes the handler throw, and then looks at the commit");
            } else {
                run.require(
                        failure.isEmpty(),
                        "Your test fails for a loop that " + loop.description
                                + ".\nThat loop loses nothing. The failure: "
                                + StringUtils.abbreviate(
                                        failure.map(JUnitRun.Result::failure).orElse(""), 300),
                        "it expects one exact commit, where any that is not past the failed record is right");
            }
        }
    }
}
