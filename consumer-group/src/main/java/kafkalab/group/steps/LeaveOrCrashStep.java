package kafkalab.group.steps;

import java.time.Duration;
import java.util.function.Consumer;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.Table;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.crash.Child;
import kafkalab.group.GroupMember;

public final class LeaveOrCrashStep {
    private static final Duration SESSION = Duration.ofSeconds(3);
    private static final Duration DEFAULT_SESSION = Duration.ofSeconds(45);

    private LeaveOrCrashStep() {}

    public static void run(Lab lab) {
        var topic = lab.topic("take-over", 2);
        long session = lab.sessionTimeout(SESSION).toMillis();

        long afterStop = timeToTakeOver(lab, topic, lab.member(lab.group("leave")), Child::askToStop);
        long afterKill = timeToTakeOver(lab, topic, lab.member(lab.group("crash"), SESSION), Child::close);

        lab.say("""
                A and B own a partition each, and B runs in a JVM of its own. The default session timeout is
                45 s. For the kill it is shortened, where the broker allows that.""");
        lab.show(new Table("B ends by", "the broker learns of it from", "session timeout", "A takes over after")
                .row("close()", "B's goodbye", Figures.seconds(DEFAULT_SESSION.toMillis()), Figures.seconds(afterStop))
                .row(
                        "kill -9",
                        "heartbeats that no longer come",
                        Figures.seconds(session),
                        Figures.seconds(afterKill)));

        lab.check(
                "After a clean stop, A took over without waiting for the session timeout.",
                afterStop < DEFAULT_SESSION.toMillis() / 2,
                "well under " + DEFAULT_SESSION.toMillis() + " ms",
                afterStop + " ms");
        lab.check(
                "After a kill, B's partition had no reader for about the whole session timeout.",
                afterKill >= session / 2,
                "about " + session + " ms",
                afterKill + " ms");
        lab.say("""
                A background thread in each consumer sends heartbeats to one of the brokers, the group's
                coordinator. A shorter session timeout finds a crash sooner, and mistakes more pauses for one.""");
    }

    private static long timeToTakeOver(Lab lab, String topic, ClientSettings settings, Consumer<Child> end) {
        var group = settings.get("group.id").orElseThrow();
        var a = Member.start(lab, "A", settings, topic);
        var b = lab.spawn(GroupMember.class, settings.with("client.id", "B"), event -> {}, "--topic", topic);
        lab.awaitGroup(group, 2, 2);
        lab.await(
                "A and B to have a partition each",
                () -> a.owned().size() == 1 && b.log().contains("gained"));

        long ended = Await.now();
        end.accept(b);
        lab.await("A to own both partitions", a::owned, owned -> owned.size() == 2);
        return Await.now() - ended;
    }
}
