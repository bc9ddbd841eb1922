package kafkalab.console.steps;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class OnePartitionStep {
    private OnePartitionStep() {}

    public static void run(Lab lab) throws IOException {
        var topic = lab.topic("one", 2);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 8);

        var partition = "--topic " + topic + " --partition 1";
        var whole = CommandWindow.consume(
                lab, partition + " --offset earliest --exit-at-end --formatter-property print.offset=true");
        var one = CommandWindow.consume(lab, partition + " --offset 2 --max-messages 1");
        Stream.of(whole, one).map(CommandWindow::awaitEnd).forEach(lab::show);

        lab.check(
                "Of eight records, --partition printed that partition's four.",
                List.of("Offset:0\tMessage_2", "Offset:1\tMessage_4", "Offset:2\tMessage_6", "Offset:3\tMessage_8"),
                whole.printed());
        lab.check(
                "--offset with --max-messages 1 printed just the record at that offset.",
                List.of("Message_6"),
                one.printed());
        lab.say(
                "This is assign() and seek() from lesson 4. It is how you look at the record that an error message names.");
    }
}
