package kafkalab.group.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Gate;
import kafkalab.course.Lab;
import kafkalab.course.view.Timeline;
import kafkalab.group.GroupMember;

/** One group in the step "protocols": A and B are at work, and C joins them. */
final class JoinExperiment {
    static final int PARTITIONS = 6;

    final String protocol;
    final Timeline timeline = new Timeline();

    private final Lab lab;
    private final String group;
    private final ClientSettings settings;
    private final String topic;
    private final List<Member> members = new ArrayList<>();
    private final Gate gate;
    private final AtomicLong handledByB = new AtomicLong();
    private volatile boolean busy;
    private List<Integer> keptByB = List.of();
    private long joinedAt;

    JoinExperiment(Lab lab, String protocol, String topic, ClientSettings settings) {
        this.lab = lab;
        this.protocol = protocol;
        this.topic = topic;
        this.settings = settings.with("auto.offset.reset", "latest");
        this.group = settings.get("group.id").orElseThrow();
        this.gate = lab.gate();
        add("A");
        add("B");
    }

    private void add(String name) {
        members.add(Member.start(lab, name, settings, topic, record -> {
            if (busy && name.equals("A")) {
                gate.pass();
            }
            timeline.mark(record.partition(), name);
            if (name.equals("B")) {
                handledByB.incrementAndGet();
            }
        }));
    }

    /** Waits until the group is stable, and records flow in every partition. */
    void settle() {
        Member.settle(lab, group, PARTITIONS, members);
        long settled = Await.now();
        lab.await("records in every partition", () -> timeline.hasMarksSince(settled, PARTITIONS));
    }

    void holdA() {
        busy = true;
        lab.await("A to be busy", () -> gate.arrivals() > 0);
    }

    void releaseA() {
        gate.open();
    }

    void addC() {
        keptByB = members.get(1).owned();
        joinedAt = Await.now();
        add("C");
    }

    void awaitC() {
        lab.await(
                "the broker to hear from C",
                () -> lab.groups().describe(group).member("C").isPresent());
    }

    /** Under the eager protocol, this is how B's pause begins. */
    void awaitBWithoutPartitions() {
        lab.await("B to give up its partitions", members.get(1)::owned, List::isEmpty);
    }

    long handledByB() {
        return handledByB.get();
    }

    long revoked() {
        return members.stream()
                .flatMap(member -> member.partitions(GroupMember.Kind.REVOKED, joinedAt).stream())
                .distinct()
                .count();
    }

    /** The longest pause in a partition that B owned both before and after. */
    long pauseOfB() {
        return keptByB.stream()
                .filter(members.get(1).owned()::contains)
                .mapToLong(partition -> timeline.longestPause(partition, joinedAt))
                .max()
                .orElseThrow();
    }

    void askToStop() {
        members.forEach(member -> member.thread().askToStop());
    }
}
