package kafkalab.group.steps;

import java.util.List;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.Lab;

public final class StaticMemberStep {
    private record Restart(List<Integer> before, List<Integer> after, List<String> seenByA) {}

    private StaticMemberStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("static", 4);
        var dynamic = lab.member(lab.group("dynamic"));
        var fixed = lab.member(lab.group("static"));

        var without = restartB(lab, topic, dynamic, dynamic);
        var with = restartB(
                lab, topic, fixed.with("group.instance.id", "host-a"), fixed.with("group.instance.id", "host-b"));

        lab.say("A and B share four partitions. B stops cleanly and starts again. What A goes through:");
        lab.show("without group.instance.id\n"
                + String.join("\n", without.seenByA()).indent(2) + "with group.instance.id\n"
                + (with.seenByA().isEmpty() ? "nothing" : String.join("\n", with.seenByA())).indent(2));

        lab.check(
                "Without an instance id, the restart made the group rebalance.",
                !without.seenByA().isEmpty(),
                "some change",
                "none");
        lab.check("With one, A noticed nothing.", List.of(), with.seenByA());
        lab.check("B got its old partitions back.", with.before(), with.after());
        lab.say("""
                A static member's place is kept until its session times out. The price: while it is away, nobody
                reads its partitions, and that goes for a member that was meant to leave for good, too.""");
    }

    private static Restart restartB(Lab lab, String topic, ClientSettings settingsOfA, ClientSettings settingsOfB) {
        var group = settingsOfA.get("group.id").orElseThrow();
        var a = Member.start(lab, "A", settingsOfA, topic);
        Member.settle(lab, group, 4, List.of(a));
        var b = Member.start(lab, "B", settingsOfB, topic);
        Member.settle(lab, group, 4, List.of(a, b));
        var before = b.owned();
        int newsBefore = a.news().size();

        b.thread().stop();
        if (lab.groups().members(group).size() == 1) {
            Member.settle(lab, group, 4, List.of(a)); // A real restart takes long enough for this.
        }
        var restarted = Member.start(lab, "B", settingsOfB, topic);
        Member.settle(lab, group, 4, List.of(a, restarted));

        var seenByA = a.news().stream()
                .skip(newsBefore)
                .map(each -> each.change().toString())
                .toList();
        return new Restart(before, restarted.owned(), seenByA);
    }
}
