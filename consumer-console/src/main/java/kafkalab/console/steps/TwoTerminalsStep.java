package kafkalab.console.steps;

import java.io.IOException;
import java.util.List;
import kafkalab.client.cli.Table;
import kafkalab.course.Lab;
import kafkalab.producer.data.Feed;
import kafkalab.producer.data.Generator;

public final class TwoTerminalsStep {
    private TwoTerminalsStep() {}

    public static void run(Lab lab) throws IOException {
        var topic = lab.topic("two", 2);
        var group = lab.group("g");
        var alone = "--topic " + topic + " --from-beginning --max-messages 4";
        var together = "--topic " + topic + " --from-beginning --max-messages 2 --group " + group;
        var windows = List.of(
                CommandWindow.consume(lab, alone),
                CommandWindow.consume(lab, alone),
                CommandWindow.consume(lab, together),
                CommandWindow.consume(lab, together));

        lab.awaitGroup(group, 2, 2);
        Generator.fill(lab.clientSettings(), topic, Feed.MESSAGES, 4);
        windows.forEach(CommandWindow::awaitEnd);

        lab.say("Four terminals run ./lab consume on a topic with two partitions. Then four records are sent.");
        var table = new Table("terminal", "--group", "printed");
        for (int i = 0; i < windows.size(); i++) {
            table.row(
                    i + 1,
                    i < 2 ? "none" : group,
                    String.join(" ", windows.get(i).printed()));
        }
        lab.show(table);

        var all = List.of("Message_1", "Message_2", "Message_3", "Message_4");
        lab.check(
                "Without a group, each got all four.",
                List.of(all, all),
                List.of(sorted(windows.subList(0, 1)), sorted(windows.subList(1, 2))));
        lab.check("The two in one group got all four between them, each once.", all, sorted(windows.subList(2, 4)));
        lab.say(
                "So never give a console consumer the group of a running service: it would take that service's records.");
    }

    private static List<String> sorted(List<CommandWindow> windows) {
        return windows.stream()
                .flatMap(window -> window.printed().stream())
                .sorted()
                .toList();
    }
}
