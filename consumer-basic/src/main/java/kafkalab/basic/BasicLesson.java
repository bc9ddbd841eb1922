package kafkalab.basic;

import java.util.List;
import java.util.Map;
import kafkalab.basic.cli.ConsumerDemoCommand;
import kafkalab.basic.cli.KafkaConsumerDemoCommand;
import kafkalab.basic.cli.SampleConsumerCommand;
import kafkalab.basic.steps.AnatomyStep;
import kafkalab.basic.steps.BasicExercises;
import kafkalab.basic.steps.DeserializersStep;
import kafkalab.basic.steps.FirstConsumerStep;
import kafkalab.basic.steps.OffsetResetStep;
import kafkalab.basic.steps.ResumeStep;
import kafkalab.basic.steps.SecureStep;
import kafkalab.basic.steps.ShutdownStep;
import kafkalab.course.Protocol;
import kafkalab.course.Step;
import kafkalab.course.lesson.Lesson;

/** Lesson 1. Run it from here, or with {@code ./lab lesson basic}. */
public final class BasicLesson {
    private BasicLesson() {}

    public static void main(String[] args) {
        lesson().run(args);
    }

    public static Lesson lesson() {
        return new Lesson(
                1,
                "basic",
                "A first consumer",
                List.of(
                        step(
                                "first-consumer",
                                "Ten records are sent before the consumer starts. Does it get them?",
                                FirstConsumerStep::run),
                        step("resume", "A consumer stops and starts again. Where does it go on?", ResumeStep::run),
                        step("anatomy", "What is in a record, besides its value?", AnatomyStep::run),
                        step(
                                "offset-reset",
                                "Where does a new group start, and when is auto.offset.reset ignored?",
                                OffsetResetStep::run),
                        step("deserializers", "Does the wrong deserializer always throw?", DeserializersStep::run),
                        step("shutdown", "Can another thread stop a consumer by calling close()?", ShutdownStep::run),
                        step("secure", "How much code must change to read from a hosted cluster?", SecureStep::run)),
                BasicExercises.all(),
                Map.of(
                        "SampleConsumer", SampleConsumerCommand::new,
                        "KafkaConsumerDemo", KafkaConsumerDemoCommand::new,
                        "ConsumerDemo", ConsumerDemoCommand::new));
    }

    /** Every step here runs an example with auto commit, so --protocol cannot reach it. The step says so. */
    private static Step step(String name, String question, Step.Experiment experiment) {
        return new Step(name, question, lab -> {
            if (lab.protocol() != Protocol.CLASSIC) {
                lab.say("The examples in this step use the classic protocol all the same: their auto commit needs it.");
            }
            experiment.run(lab);
        });
    }
}
