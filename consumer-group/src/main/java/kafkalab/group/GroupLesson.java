package kafkalab.group;

import static kafkalab.course.command.Example.member;

import java.util.List;
import kafkalab.course.Step;
import kafkalab.course.command.Example;
import kafkalab.course.command.Example.Kind;
import kafkalab.course.lesson.Lesson;
import kafkalab.group.steps.AssignorsStep;
import kafkalab.group.steps.GroupExercises;
import kafkalab.group.steps.LagStep;
import kafkalab.group.steps.LeaveOrCrashStep;
import kafkalab.group.steps.NewPartitionStep;
import kafkalab.group.steps.OrderingStep;
import kafkalab.group.steps.ProtocolsStep;
import kafkalab.group.steps.ShareGroupStep;
import kafkalab.group.steps.SharingStep;
import kafkalab.group.steps.SlowMemberStep;
import kafkalab.group.steps.StaticMemberStep;
import kafkalab.group.steps.TwoGroupsStep;

/** Lesson 2. Run it from here, or with {@code ./lab lesson group}. */
public final class GroupLesson {
    private GroupLesson() {}

    public static void main(String[] args) {
        lesson().run(args);
    }

    public static Lesson lesson() {
        return new Lesson(
                2,
                "group",
                "Sharing the work in a group",
                List.of(
                        new Step(
                                "sharing",
                                "A topic has four partitions. What does a fifth member get?",
                                SharingStep::run),
                        new Step(
                                "two-groups",
                                "Two groups read one topic. Do they take records from each other?",
                                TwoGroupsStep::run),
                        new Step(
                                "ordering",
                                "Are records handled in the order in which they were sent?",
                                OrderingStep::run),
                        new Step(
                                "lag",
                                "1,000 records a second, 500 for each member. Do two members catch up?",
                                LagStep::run),
                        new Step(
                                "leave-or-crash",
                                "How long do a member's partitions lie idle after it stops? And if it dies?",
                                LeaveOrCrashStep::run),
                        new Step(
                                "slow-member",
                                "A member is alive, and slow. Can it lose its partitions?",
                                SlowMemberStep::run),
                        new Step("protocols", "C joins while A is busy. Does B have to stop?", ProtocolsStep::run),
                        new Step(
                                "static-member",
                                "Can a member restart without the others noticing?",
                                StaticMemberStep::run),
                        new Step(
                                "assignors",
                                "Three members read three topics of two partitions. Does each get work?",
                                AssignorsStep::run),
                        new Step(
                                "new-partition",
                                "A partition is added under a running group. Can its first records be lost?",
                                NewPartitionStep::run),
                        new Step(
                                "share-group",
                                "Can four consumers work on one partition at once?",
                                ShareGroupStep::run)),
                GroupExercises.all(),
                examples());
    }

    private static List<Example> examples() {
        return List.of(
                member(
                        GroupMember.class,
                        GroupMember::new,
                        "A group member that prints which partitions it gains and loses."),
                Example.of(
                        Kind.SHARE_MEMBER,
                        ShareMember.class,
                        ShareMember::new,
                        "A member of a share group: several can work on one partition."));
    }
}
