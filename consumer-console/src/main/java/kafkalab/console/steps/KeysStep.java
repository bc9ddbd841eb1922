package kafkalab.console.steps;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.course.Lab;

public final class KeysStep {
    private KeysStep() {}

    public static void run(Lab lab) throws IOException {
        var topic = "--topic " + lab.topic("keys", 3);
        var sent = CommandWindow.produce(
                lab,
                topic + " --reader-property parse.key=true --reader-property key.separator=:",
                "ada:ordered",
                "ada:paid",
                "ada:shipped");

        var withKeys = topic + " --from-beginning --exit-at-end --formatter-property print.key=true";
        var tabbed = CommandWindow.consume(lab, withKeys);
        var colons = CommandWindow.consume(lab, withKeys + " --formatter-property key.separator=:");
        var keysOnly = CommandWindow.consume(lab, withKeys + " --formatter-property print.value=false");
        Stream.of(sent, tabbed, colons, keysOnly).map(CommandWindow::awaitEnd).forEach(lab::show);

        lab.check(
                "Three records of one key came in order, with a tab between key and value.",
                List.of("ada\tordered", "ada\tpaid", "ada\tshipped"),
                tabbed.printed());
        lab.check(
                "The colon came back only when the consumer was given key.separator too.",
                List.of("ada:ordered", "ada:paid", "ada:shipped"),
                colons.printed());
        lab.check("print.value=false left the keys.", List.of("ada", "ada", "ada"), keysOnly.printed());
        lab.say(
                "The separator is not stored. A record has a key and a value, and each tool splits or joins them itself.");
    }
}
