package kafkalab.basic.steps;

import java.util.Arrays;
import java.util.concurrent.CopyOnWriteArrayList;
import kafkalab.basic.SampleConsumer;
import kafkalab.course.Lab;
import kafkalab.producer.SampleProducer;

public final class FirstConsumerStep {
    private FirstConsumerStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("first", 1);
        var acks = new CopyOnWriteArrayList<SampleProducer.Ack>();
        new SampleProducer(lab.clientSettings().properties(), topic, 10, acks::add).run();
        lab.say("SampleProducer sends ten records to a topic with one partition, and ends:");
        lab.showLines(acks.stream());

        var received = RunningReader.sampleConsumer(lab, lab.member(lab.group("first")), topic)
                .take(lab, 10);
        lab.say("Then SampleConsumer starts:");
        lab.showLines(received.stream().map(SampleConsumer::describe));

        lab.check(
                "The consumer got the same ten records, in the same order, at the same offsets.",
                acks.stream()
                        .map(ack -> Arrays.asList(ack.key(), ack.value(), ack.offset()))
                        .toList(),
                received.stream()
                        .map(got -> Arrays.asList(got.key(), got.value(), got.offset()))
                        .toList());
        lab.say("The two never met. Records wait on the broker, and a consumer fetches them when it is ready.");
    }
}
