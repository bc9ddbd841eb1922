package kafkalab.workshop.dashboard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import kafkalab.client.settings.ClientSettings;
import kafkalab.commit.AtLeastOnceConsumer;
import kafkalab.commit.AtMostOnceConsumer;
import kafkalab.commit.CloseAfterFailureMistake;
import kafkalab.commit.PeriodicCommitConsumer;
import kafkalab.course.command.ChildMain;
import kafkalab.crash.Child;
import kafkalab.pipeline.ConsumerProtocolMember;
import org.apache.commons.lang3.Validate;

/** One of the playground's members: a lesson's example, in a JVM of its own. */
final class PlaygroundMember {
    static final String GROUP = "playground";
    static final String SESSION_MS = "6000";

    private static final int WORK_MS = 40;
    private static final int SLOW_WORK_MS = 500;
    private static final Map<String, Class<?>> STRATEGIES = Map.of(
            "after", AtLeastOnceConsumer.class,
            "before", AtMostOnceConsumer.class,
            // AutoCommitConsumer keeps to the classic protocol. This is its loop, for a handler that never throws.
            "auto", CloseAfterFailureMistake.class,
            "periodic", PeriodicCommitConsumer.class);

    enum State {
        RUNNING,
        /** It ends cleanly, and starts again with another setup once all the others have ended too. */
        RESTARTING,
        STOPPING,
        STOPPED,
        DEAD
    }

    record Setup(String protocol, String strategy) {
        Setup {
            Validate.isTrue(protocol.matches("classic|consumer"), "There is no such protocol.");
            Validate.isTrue(STRATEGIES.containsKey(strategy), "There is no such strategy.");
        }

        Class<?> example() {
            boolean needsItsOwn = protocol.equals("consumer") && strategy.equals("after");
            return needsItsOwn ? ConsumerProtocolMember.class : requireNonNull(STRATEGIES.get(strategy));
        }
    }

    record Status(String name, State state, boolean slow, int perSecond, Ledger.Holding holding) {}

    private final String name;
    private final Child child;
    private State state = State.RUNNING;
    private boolean slow;

    PlaygroundMember(String name, boolean slow, Setup setup, ClientSettings clientSettings, Ledger ledger) {
        this.name = name;
        this.slow = slow;
        var settings = clientSettings
                .with("group.id", GROUP)
                .with("client.id", name)
                .with("group.protocol", setup.protocol())
                .with("max.poll.records", 10)
                .with("metadata.max.age.ms", 500);
        if (setup.protocol().equals("classic")) {
            settings = settings.with("session.timeout.ms", SESSION_MS).with("heartbeat.interval.ms", 300);
        }
        child = ChildMain.start(
                setup.example(),
                settings,
                event -> ledger.accept(name, event),
                List.of("--topic", Traffic.TOPIC, "--work", String.valueOf(workMillis())));
    }

    String name() {
        return name;
    }

    State state() {
        return state;
    }

    boolean isSlow() {
        return slow;
    }

    boolean isGone() {
        return state == State.STOPPED || state == State.DEAD;
    }

    boolean hasEnded() {
        return child.hasEnded();
    }

    private int workMillis() {
        return slow ? SLOW_WORK_MS : WORK_MS;
    }

    void toggleSlow() {
        slow = !slow;
        if (state == State.RUNNING) {
            child.setWork(workMillis());
        }
    }

    void stop() {
        state = State.STOPPING;
        child.askToStop();
    }

    void stopForRestart() {
        state = State.RESTARTING;
        child.setWork(0);
        child.askToStop();
    }

    /** Kills it if it still runs, and returns once the ledger has all that it did. */
    void end() {
        child.close();
        state = state != State.RUNNING && child.hasEnded() && child.exitCode() == 0 ? State.STOPPED : State.DEAD;
    }

    Status status(Ledger.Holding holding) {
        return new Status(name, state, slow, 1000 / workMillis(), holding);
    }
}
