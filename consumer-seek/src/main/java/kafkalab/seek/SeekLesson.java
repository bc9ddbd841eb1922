package kafkalab.seek;

import java.util.List;
import java.util.Map;
import kafkalab.course.Step;
import kafkalab.course.lesson.Lesson;
import kafkalab.seek.cli.GroupRewinderCommand;
import kafkalab.seek.cli.OffsetReaderCommand;
import kafkalab.seek.cli.PartitionReaderCommand;
import kafkalab.seek.cli.ReplayMemberCommand;
import kafkalab.seek.cli.SnapshotReaderCommand;
import kafkalab.seek.cli.TailReaderCommand;
import kafkalab.seek.cli.TimeReaderCommand;
import kafkalab.seek.steps.CompactionStep;
import kafkalab.seek.steps.InAGroupStep;
import kafkalab.seek.steps.OffsetStep;
import kafkalab.seek.steps.PartitionStep;
import kafkalab.seek.steps.RetentionStep;
import kafkalab.seek.steps.RewindGroupStep;
import kafkalab.seek.steps.SeekExercises;
import kafkalab.seek.steps.TimeStep;
import kafkalab.seek.steps.ToTheEndStep;

/** Lesson 4. Run it from here, or with {@code ./lab lesson seek}. */
public final class SeekLesson {
    private SeekLesson() {}

    public static void main(String[] args) {
        lesson().run(args);
    }

    public static Lesson lesson() {
        return new Lesson(
                4,
                "seek",
                "Reading from where you choose",
                List.of(
                        new Step(
                                "partition",
                                "Can you read one partition without being in a group?",
                                PartitionStep::run),
                        new Step(
                                "offset",
                                "A partition holds offsets 0-19. Where do \"the last 5\" start? The last 100?",
                                OffsetStep::run),
                        new Step(
                                "time",
                                "You ask for the last hour. What if a partition has nothing that new?",
                                TimeStep::run),
                        new Step(
                                "to-the-end",
                                "Does the end offset tell you how many records to wait for?",
                                ToTheEndStep::run),
                        new Step("in-a-group", "Can you seek right after subscribe()?", InAGroupStep::run),
                        new Step(
                                "retention",
                                "You seek to a record that has been deleted. What do you get?",
                                RetentionStep::run),
                        new Step(
                                "compaction",
                                "You read a compacted topic to its end as it was at the start. Do you get every key?",
                                CompactionStep::run),
                        new Step("rewind-group", "Can you rewind a group while it is running?", RewindGroupStep::run)),
                SeekExercises.all(),
                Map.of(
                        "PartitionReader", PartitionReaderCommand::new,
                        "OffsetReader", OffsetReaderCommand::new,
                        "TailReader", TailReaderCommand::new,
                        "TimeReader", TimeReaderCommand::new,
                        "SnapshotReader", SnapshotReaderCommand::new,
                        "ReplayMember", ReplayMemberCommand::new,
                        "GroupRewinder", GroupRewinderCommand::new));
    }
}
