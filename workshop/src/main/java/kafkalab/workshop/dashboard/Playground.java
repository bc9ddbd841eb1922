package kafkalab.workshop.dashboard;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.Await;
import kafkalab.client.Connection;
import kafkalab.client.GroupView;
import kafkalab.client.Groups;
import kafkalab.client.Topics;
import kafkalab.commit.cli.AtLeastOnceCommand;
import kafkalab.commit.cli.AtMostOnceCommand;
import kafkalab.commit.cli.CloseAfterFailureCommand;
import kafkalab.commit.cli.PeriodicCommitCommand;
import kafkalab.course.command.MemberCommand;
import kafkalab.course.crash.Child;
import kafkalab.course.crash.Event;
import kafkalab.course.crash.Tally;
import org.apache.commons.lang3.Validate;
import org.apache.kafka.clients.admin.Admin;

/** A private broker, a producer, and members that the page's buttons command. Each member is a lesson's example. */
final class Playground implements AutoCloseable {
    private static final String TOPIC = Traffic.TOPIC;
    private static final String GROUP = "playground";
    private static final int MOST_MEMBERS = 8;

    private static final String SESSION_MS = "6000";
    private static final int WORK_MS = 40;
    private static final int SLOW_WORK_MS = 500;
    private static final Map<String, Class<? extends MemberCommand>> STRATEGIES = Map.of(
            "after", AtLeastOnceCommand.class,
            "before", AtMostOnceCommand.class,
            // AutoCommitConsumer keeps to the classic protocol. This is its loop, for a handler that never throws.
            "auto", CloseAfterFailureCommand.class,
            "periodic", PeriodicCommitCommand.class);

    record Player(String name, boolean slow, Map<Integer, Long> positions) {}

    record Status(
            String topic,
            String group,
            int rate,
            String protocol,
            String strategy,
            List<Player> players,
            List<String> killed,
            long handled,
            long lost,
            long repeated) {}

    private final Connection connection = Cluster.throwaway(1, node -> {
                Tuning.quick(node);
                node.put("group.consumer.session.timeout.ms", SESSION_MS);
                node.put("log.segment.bytes", "10000000"); // So that it can run for days.
                node.put("log.retention.bytes", "30000000");
            })
            .connection();
    private final Admin admin = connection.admin();
    private final Tally tally = new Tally();
    private final Map<Integer, Long> newestHandled = new ConcurrentHashMap<>();
    private final Map<String, Child> children = new TreeMap<>();
    private final Map<String, Player> players = new TreeMap<>();
    private final Set<String> killed = new TreeSet<>();
    private final Traffic traffic = new Traffic(connection, new Topics(admin), tally);
    private String protocol = "classic";
    private String strategy = "after";

    Playground() {
        add();
    }

    Connection connection() {
        return connection;
    }

    synchronized void act(String action, String value) {
        switch (action) {
            case "add" -> add();
            case "stop" -> child(value).askToStop();
            case "kill" -> {
                child(value).close();
                killed.add(value);
            }
            case "slow" -> toggleSlow(value);
            case "partition" -> traffic.addPartition();
            case "rate" -> traffic.setRate(value);
            case "protocol" -> {
                Validate.isTrue(value.matches("classic|consumer"), "There is no such protocol.");
                protocol = value;
                restartMembers();
            }
            case "strategy" -> {
                Validate.isTrue(STRATEGIES.containsKey(value), "There is no such strategy.");
                strategy = value;
                restartMembers();
            }
            default -> throw new IllegalArgumentException("There is no such action.");
        }
    }

    private Child child(String name) {
        Validate.isTrue(children.containsKey(name), "That member is gone.");
        return requireNonNull(children.get(name));
    }

    private void add() {
        Validate.isTrue(children.size() < MOST_MEMBERS, MOST_MEMBERS + " members are the most: each is a JVM.");
        var taken = new Groups(admin)
                .members(GROUP).stream().map(GroupView.Member::name).collect(toSet());
        var free = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                .chars()
                .mapToObj(Character::toString)
                .filter(name -> !taken.contains(name) && !children.containsKey(name))
                .findFirst();
        Validate.isTrue(free.isPresent(), "Wait until the killed members have timed out.");
        start(free.orElseThrow(), false);
    }

    private void start(String name, boolean slow) {
        var settings = connection.with(Map.of(
                "group.id",
                GROUP,
                "client.id",
                name,
                "group.protocol",
                protocol,
                "max.poll.records",
                "10",
                "metadata.max.age.ms",
                "500"));
        if (protocol.equals("classic")) {
            settings = settings.with("session.timeout.ms", SESSION_MS).with("heartbeat.interval.ms", 300);
        }
        var player = new Player(name, slow, new ConcurrentHashMap<>());
        var options = List.of("--topic", TOPIC, "--work", String.valueOf(slow ? SLOW_WORK_MS : WORK_MS));
        children.put(
                name,
                new Child(
                        requireNonNull(STRATEGIES.get(strategy)),
                        settings,
                        event -> {
                            tally.accept(event);
                            if (event.kind() == Event.Kind.POLLED) {
                                player.positions().put(event.partition(), event.offset());
                            } else {
                                newestHandled.merge(event.partition(), event.offset(), Math::max);
                            }
                        },
                        options));
        players.put(name, player);
        killed.remove(name);
    }

    private void toggleSlow(String name) {
        var child = child(name);
        var player = requireNonNull(players.get(name));
        players.put(name, new Player(name, !player.slow(), player.positions()));
        child.setWork(player.slow() ? WORK_MS : SLOW_WORK_MS);
    }

    private void restartMembers() {
        for (var child : children.values()) {
            child.setWork(0);
            child.askToStop();
        }
        Await.until(Duration.ofSeconds(5), () -> children.values().stream().allMatch(Child::hasEnded));
        children.values().forEach(Child::close);
        new Groups(admin).evictAll(GROUP);
        List.copyOf(players.values()).forEach(player -> start(player.name(), player.slow()));
    }

    /** A record counts as lost once the group has committed past it, and no live member has it in hand. */
    synchronized Status status() {
        for (var name : List.copyOf(children.keySet())) {
            if (child(name).hasEnded()) {
                requireNonNull(children.remove(name)).close();
                players.remove(name);
            }
        }
        var passed = new Groups(admin).committed(GROUP, TOPIC);
        for (var player : players.values()) {
            player.positions().forEach((partition, position) -> {
                long next = newestHandled.getOrDefault(partition, -1L) + 1;
                passed.computeIfPresent(partition, (same, commit) -> position > next ? Math.min(commit, next) : commit);
            });
        }
        return new Status(
                TOPIC,
                GROUP,
                traffic.rate(),
                protocol,
                strategy,
                List.copyOf(players.values()),
                List.copyOf(killed),
                tally.handled().count(),
                tally.lostBelow(passed).count(),
                tally.repeated().count());
    }

    @Override
    public synchronized void close() {
        traffic.stop();
        children.values().forEach(Child::kill);
        admin.close(Duration.ZERO);
    }
}
