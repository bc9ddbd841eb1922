package kafkalab.basic.steps;

import java.util.List;
import java.util.Map;
import kafkalab.basic.cli.ConsumerDemoCommand;
import kafkalab.basic.cli.KafkaConsumerDemoCommand;
import kafkalab.basic.cli.SampleConsumerCommand;
import kafkalab.course.Lesson;
import kafkalab.course.Step;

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
                        new Step(
                                "first-consumer",
                                "Ten records are sent before the consumer starts. Does it get them?",
                                FirstConsumerStep::run),
                        new Step("resume", "A consumer stops and starts again. Where does it go on?", ResumeStep::run),
                        new Step("anatomy", "What is in a record, besides its value?", AnatomyStep::run),
                        new Step(
                                "offset-reset",
                                "Where does a new group start, and when is auto.offset.reset ignored?",
                                OffsetResetStep::run),
                        new Step("deserializers", "Does the wrong deserializer always throw?", DeserializersStep::run),
                        new Step(
                                "shutdown",
                                "Can another thread stop a consumer by calling close()?",
                                ShutdownStep::run),
                        new Step(
                                "secure", "How much code must change to read from a hosted cluster?", SecureStep::run)),
                Map.of(
                        "SampleConsumer", SampleConsumerCommand::new,
                        "KafkaConsumerDemo", KafkaConsumerDemoCommand::new,
                        "ConsumerDemo", ConsumerDemoCommand::new));
    }
}
