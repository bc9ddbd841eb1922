package kafkalab.workshop.dashboard;

import static java.util.stream.Collectors.toSet;
import static kafkalab.workshop.dashboard.PlaygroundMember.GROUP;
import static kafkalab.workshop.dashboard.Traffic.TOPIC;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.cluster.Groups;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.crash.Tally;
import kafkalab.workshop.dashboard.PlaygroundMember.Setup;
import kafkalab.workshop.dashboard.PlaygroundMember.State;
import org.apache.commons.lang3.Validate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;

/** A private broker, a producer, and members that the page's buttons command. */
final class Playground implements AutoCloseable {
    private static final int MOST_MEMBERS = 8;

    /** {@code news} says what the last kill cost. The players include those that are gone. */
    record Status(
            String topic,
            String group,
            int rate,
            String protocol,
            String strategy,
            List<PlaygroundMember.Status> players,
            String news,
            long handled,
            long lost,
            long repeated) {}

    private final ClientSettings settings = Cluster.throwaway(1, node -> {
                Tuning.quick(node);
                node.put("group.consumer.session.timeout.ms", PlaygroundMember.SESSION_MS);
                node.put("log.segment.bytes", "10000000"); // So that it can run for days.
                node.put("log.retention.bytes", "30000000");
            })
            .clientSettings();
    private final Admin admin = settings.admin();
    private final Groups groups = new Groups(admin);
    private final Tally tally = new Tally();
    private final Ledger ledger = new Ledger(tally);
    private final Map<String, PlaygroundMember> players = new TreeMap<>();
    private final Traffic traffic = new Traffic(settings, new Topics(admin), tally);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private Setup setup = new Setup("classic", "after");
    private String news = "";

    Playground() {
        add();
        var unused = timer.scheduleWithFixedDelay(this::tend, 100, 100, TimeUnit.MILLISECONDS);
    }

    ClientSettings clientSettings() {
        return settings;
    }

    /** No action waits for a member to stop or start, so the last of several quick ones is in force at once. */
    synchronized void act(String action, String value) {
        switch (action) {
            case "add" -> add();
            case "stop" -> player(value).stop();
            case "kill" -> kill(player(value));
            case "slow" -> player(value).toggleSlow();
            case "partition" -> traffic.addPartition();
            case "rate" -> traffic.setRate(value);
            case "protocol" -> change(new Setup(value, setup.strategy()));
            case "strategy" -> change(new Setup(setup.protocol(), value));
            default -> throw new IllegalArgumentException("There is no such action.");
        }
    }

    private PlaygroundMember player(String name) {
        var player = players.get(name);
        if (player == null || player.isGone()) {
            throw new IllegalArgumentException("That member is gone.");
        }
        return player;
    }

    private List<PlaygroundMember> in(State state) {
        return players.values().stream()
                .filter(player -> player.state() == state)
                .toList();
    }

    private void add() {
        var present = players.values().stream()
                .filter(player -> !player.isGone())
                .map(PlaygroundMember::name)
                .collect(toSet());
        Validate.isTrue(present.size() < MOST_MEMBERS, MOST_MEMBERS + " members are the most: each is a JVM.");
        var taken = groups.members(GROUP).stream().map(GroupView.Member::name).collect(toSet());
        var free = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                .chars()
                .mapToObj(Character::toString)
                .filter(name -> !taken.contains(name) && !present.contains(name))
                .findFirst();
        Validate.isTrue(free.isPresent(), "Wait until the killed members have timed out.");
        start(free.orElseThrow(), false);
    }

    private void start(String name, boolean slow) {
        players.put(name, new PlaygroundMember(name, slow, setup, settings, ledger));
    }

    /** One that is on its way out may still commit in the old way, and its death would teach the wrong thing. */
    private void kill(PlaygroundMember player) {
        Validate.isTrue(player.state() == State.RUNNING, "That member is already stopping.");
        end(player, " was killed. ");
    }

    private void end(PlaygroundMember player, String howItDied) {
        player.end();
        if (player.state() == State.DEAD) {
            news = player.name() + howItDied + ledger.died(player.name(), groups.committed(GROUP, TOPIC));
        }
        ledger.forget(player.name());
    }

    private void change(Setup wanted) {
        if (!wanted.equals(setup)) {
            setup = wanted;
            news = "";
            in(State.RUNNING).forEach(PlaygroundMember::stopForRestart);
        }
    }

    /** Notices the members that have ended, and starts those again that were stopped for that. */
    private synchronized void tend() {
        try {
            for (var player : players.values()) {
                if (player.hasEnded() && !player.isGone() && player.state() != State.RESTARTING) {
                    end(player, " failed. ");
                }
            }
            var restarting = in(State.RESTARTING);
            if (!restarting.isEmpty() && restarting.stream().allMatch(PlaygroundMember::hasEnded)) {
                if (in(State.RUNNING).isEmpty() && in(State.STOPPING).isEmpty()) {
                    groups.evictAll(GROUP); // The new members need not wait for a killed one's session.
                }
                for (var player : restarting) {
                    end(player, " failed. ");
                    start(player.name(), player.isSlow());
                }
            }
        } catch (KafkaException e) {
            news = "The playground's broker did not answer: " + e.getMessage();
        }
    }

    synchronized Status status() {
        var commits = groups.committed(GROUP, TOPIC);
        return new Status(
                TOPIC,
                GROUP,
                traffic.rate(),
                setup.protocol(),
                setup.strategy(),
                players.values().stream()
                        .map(player -> player.status(ledger.holding(player.name(), commits)))
                        .toList(),
                news,
                tally.handled().count(),
                ledger.lost(),
                tally.repeated().count());
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        traffic.stop();
        players.values().forEach(PlaygroundMember::end);
        admin.close(Duration.ZERO);
    }
}
