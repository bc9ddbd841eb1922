package kafkalab.group.steps;

import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.ExampleThread;
import kafkalab.course.Lab;
import kafkalab.group.GroupMember;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A running GroupMember, and what it has told of itself. */
record Member(String name, ExampleThread thread, List<News> news) {
    record News(String member, long at, GroupMember.Change change) {}

    static Member start(
            Lab lab,
            String name,
            ClientSettings settings,
            String topic,
            Consumer<ConsumerRecord<String, String>> handler) {
        var news = new CopyOnWriteArrayList<News>();
        var example = new GroupMember(
                settings.with("client.id", name).properties(),
                topic,
                handler,
                change -> news.add(new News(name, Await.now(), change)));
        return new Member(name, lab.start(example, example::shutdown), news);
    }

    /** A member of a topic without records. */
    static Member start(Lab lab, String name, ClientSettings settings, String topic) {
        return start(lab, name, settings, topic, record -> {});
    }

    /** Waits until the rebalance is over for the broker, and for each of the members too. */
    static GroupView settle(Lab lab, String group, int partitions, Collection<Member> members) {
        return lab.await(
                "the members to hear of their partitions",
                () -> lab.awaitGroup(group, members.size(), partitions),
                view -> members.stream()
                        .allMatch(member -> view.member(member.name)
                                .filter(seen -> seen.partitions().equals(member.owned()))
                                .isPresent()));
    }

    List<Integer> owned() {
        var owned = new TreeSet<Integer>();
        for (var each : news) {
            switch (each.change().kind()) {
                case ASSIGNED -> owned.addAll(each.change().partitions());
                case REVOKED, LOST -> each.change().partitions().forEach(owned::remove);
                case COMMIT_FAILED -> {}
            }
        }
        return List.copyOf(owned);
    }

    /** The partitions in each change of this kind since that moment. */
    List<Integer> partitions(GroupMember.Kind kind, long since) {
        return news.stream()
                .filter(each -> each.at() >= since && each.change().kind() == kind)
                .flatMap(each -> each.change().partitions().stream())
                .toList();
    }
}
