package kafkalab.commit;

import java.util.List;
import java.util.Map;
import kafkalab.commit.cli.AsyncCommitCommand;
import kafkalab.commit.cli.AtLeastOnceCommand;
import kafkalab.commit.cli.AtMostOnceCommand;
import kafkalab.commit.cli.AutoCommitCommand;
import kafkalab.commit.cli.CloseAfterFailureCommand;
import kafkalab.commit.cli.DatabaseCommand;
import kafkalab.commit.cli.HandOffCommand;
import kafkalab.commit.cli.NoCommitOnRevokeCommand;
import kafkalab.commit.cli.PeriodicCommitCommand;
import kafkalab.commit.steps.AsyncStep;
import kafkalab.commit.steps.AutoCommitTrapsStep;
import kafkalab.commit.steps.CommitExercises;
import kafkalab.commit.steps.CrashStep;
import kafkalab.commit.steps.DatabaseStep;
import kafkalab.commit.steps.OffsetsTopicStep;
import kafkalab.commit.steps.PositionStep;
import kafkalab.commit.steps.RebalanceStep;
import kafkalab.course.Step;
import kafkalab.course.lesson.Lesson;

/** Lesson 3. Run it from here, or with {@code ./lab lesson manual-commit}. */
public final class CommitLesson {
    private CommitLesson() {}

    public static void main(String[] args) {
        lesson().run(args);
    }

    public static Lesson lesson() {
        return new Lesson(
                3,
                "manual-commit",
                "Commits, and what a crash loses",
                List.of(
                        new Step(
                                "position",
                                "If you do not commit a record, does the next poll return it again?",
                                PositionStep::run),
                        new Step(
                                "crash",
                                "Four consumers die at the same record. Which lose records, which repeat them?",
                                CrashStep::run),
                        new Step("offsets-topic", "Where does the broker keep a commit?", OffsetsTopicStep::run),
                        new Step("auto-commit-traps", "Can auto commit lose records?", AutoCommitTrapsStep::run),
                        new Step("async", "What does a commit after every record cost?", AsyncStep::run),
                        new Step(
                                "rebalance",
                                "Nothing crashes, a member only joins. Can records be handled twice?",
                                RebalanceStep::run),
                        new Step(
                                "database",
                                "An evicted member wakes up and writes. Do the totals stay exact?",
                                DatabaseStep::run)),
                CommitExercises.all(),
                Map.of(
                        "AtLeastOnceConsumer", AtLeastOnceCommand::new,
                        "AtMostOnceConsumer", AtMostOnceCommand::new,
                        "AutoCommitConsumer", AutoCommitCommand::new,
                        "AsyncCommitConsumer", AsyncCommitCommand::new,
                        "PeriodicCommitConsumer", PeriodicCommitCommand::new,
                        "DatabaseConsumer", DatabaseCommand::new,
                        "HandOffMistake", HandOffCommand::new,
                        "CloseAfterFailureMistake", CloseAfterFailureCommand::new,
                        "NoCommitOnRevokeMistake", NoCommitOnRevokeCommand::new));
    }
}
