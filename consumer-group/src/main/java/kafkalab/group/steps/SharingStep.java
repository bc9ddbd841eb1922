package kafkalab.group.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Table;
import kafkalab.client.cluster.GroupView;
import kafkalab.course.Lab;

public final class SharingStep {
    private static final List<String> NAMES = List.of("A", "B", "C", "D", "E");

    private SharingStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("sharing", 4);
        var group = lab.group("sharing");
        var settings = lab.member(group).with("metadata.max.age.ms", 200);
        var members = new ArrayList<Member>();
        var views = new ArrayList<GroupView>();

        for (int size : List.of(1, 2, 4, 5)) {
            while (members.size() < size) {
                members.add(Member.start(lab, NAMES.get(members.size()), settings, topic));
            }
            views.add(Member.settle(lab, group, 4, members));
        }
        lab.topics().grow(topic, 5);
        views.add(Member.settle(lab, group, 5, members));
        members.remove(4).thread().stop();
        views.add(Member.settle(lab, group, 5, members));

        lab.say("""
                Members A to E join one group. Then the topic gets a fifth partition, and then E leaves.
                (They look for new partitions every 0.2 s here. The default is 5 minutes.)""");
        var table = new Table("members", "partitions", "A owns", "B owns", "C owns", "D owns", "E owns");
        views.forEach(view -> table.row(Stream.concat(
                        Stream.of(view.members().size(), view.owned().size()),
                        NAMES.stream().map(name -> cell(view, name)))
                .toArray()));
        lab.show(table);

        lab.check(
                "No partition ever had two owners.",
                views.stream()
                        .allMatch(view ->
                                Set.copyOf(view.owned()).size() == view.owned().size()),
                "one owner each",
                views);
        lab.check(
                "With five members for four partitions, one member was idle.",
                List.of(0, 1, 1, 1, 1),
                shares(views.get(3)));
        lab.check("A fifth partition gave it work.", List.of(1, 1, 1, 1, 1), shares(views.get(4)));
        lab.check(
                "With five partitions for four members, one member had two.",
                List.of(1, 1, 1, 2),
                shares(views.get(5)));
        lab.say("""
                A group shares out whole partitions, and does so again whenever members or partitions change:
                a rebalance. So the number of partitions limits how many members can work at once.""");
    }

    private static String cell(GroupView view, String name) {
        return view.member(name)
                .map(member -> member.owned().isEmpty() ? "idle" : Ranges.of(member.partitions()))
                .orElse("");
    }

    private static List<Integer> shares(GroupView view) {
        return view.members().stream()
                .map(member -> member.owned().size())
                .sorted()
                .toList();
    }
}
