package kafkalab.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.cli.Figures;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import kafkalab.crash.Child;
import kafkalab.crash.Event;
import kafkalab.crash.Tally;

/**
 * Kills, stops and adds members, and restarts brokers, at moments that a seed chooses, while records
 * flow. The system properties {@code soak.faults}, {@code soak.records} and {@code soak.seed} size it.
 */
public final class Soak implements AutoCloseable {
    private enum Fault {
        KILL,
        JOIN,
        STOP,
        BROKER_RESTART
    }

    private static final int FAULTS = Integer.getInteger("soak.faults", 8);
    private static final int RECORDS = Integer.getInteger("soak.records", 16_000);
    private static final int MOST_MEMBERS = 3;

    /** Under the consumer protocol, Kafka 4.4.0's poll() can throw this when a partition's leader changes. */
    private static final String CLIENT_RACE = "Cannot set a new position without a valid current position";

    /** That race is rare. A member that meets it more often than this has a fault of its own. */
    private static final int MOST_RACES = 1 + FAULTS / 100;

    private final Random random = new Random(Long.getLong("soak.seed", 1));
    private final Tally tally = new Tally();
    private final List<Child> members = new CopyOnWriteArrayList<>();
    private final Map<String, Child> names = new TreeMap<>();
    private final List<Child> everyone = new ArrayList<>();
    private final Map<Fault, Integer> injected = new EnumMap<>(Fault.class);
    private final AtomicLong untilKill = new AtomicLong();
    private Runnable join = () -> {};
    private int racesLost;
    private final int brokers;
    private final Cluster cluster;
    private final Lab lab;
    private final String topic;

    public Soak(int brokers, Protocol protocol) {
        this.brokers = brokers;
        cluster = Cluster.throwaway(brokers, node -> {
            Tuning.quick(node);
            node.put("broker.session.timeout.ms", "2000"); // A restarted broker is refused until this has passed.
        });
        lab = new Lab(LessonCluster.on(cluster.clientSettings(), true), protocol, new Report(System.out));
        topic = lab.topic("soak", 6);
    }

    public Lab lab() {
        return lab;
    }

    public String topic() {
        return topic;
    }

    /** It gets every event of every member. */
    public Tally tally() {
        return tally;
    }

    /** Returns when the group has committed the end of the topic, and every member is gone. */
    public void run(Class<?> command, LongConsumer send, Object... options) {
        var group = lab.group("soak");
        var settings = lab.member(group, Duration.ofMillis(1500))
                .with("reconnect.backoff.max.ms", 200)
                .with("retry.backoff.max.ms", 200);
        var allOptions =
                Stream.concat(Stream.of("--topic", topic), Stream.of(options)).toArray();
        join = () -> join(command, settings, allOptions);
        join.run();
        join.run();
        long started = Await.now();

        var deck = new ArrayDeque<Fault>();
        for (int i = 0; i < FAULTS; i++) {
            if (deck.isEmpty()) {
                var shuffled = new ArrayList<>(List.of(Fault.values()));
                shuffled.addAll(Collections.nCopies(4, Fault.KILL));
                Collections.shuffle(shuffled, random);
                deck.addAll(shuffled);
            }
            var fault = deck.pop();
            injected.merge(fault, 1, Integer::sum);
            inject(fault, () -> send.accept(RECORDS / FAULTS));
        }

        for (long lag = lab.groups().lag(group, topic);
                lag > 0;
                lag = lab.groups().lag(group, topic)) {
            long before = lag;
            patiently("a lag of " + lag + " to fall", () -> lab.groups().lag(group, topic) < before);
        }
        members.forEach(Child::askToStop);
        members.clear();
        patiently("the members to stop", () -> everyone.stream().allMatch(Child::hasEnded));
        System.out.printf(
                "soak of %s, %s: %s in %s; %d records handled, %d of them again; %d restarts after a race in the client%n",
                command.getSimpleName(),
                lab.protocol(),
                injected,
                Figures.seconds(Await.now() - started),
                tally.handled().count(),
                tally.repeated().count(),
                racesLost);
    }

    private void inject(Fault fault, Runnable sendMore) {
        long moment = 1L + random.nextInt(RECORDS / FAULTS / 2);
        if (fault == Fault.KILL) {
            untilKill.set(moment); // Whoever handles that record dies at once, in the middle of its batch.
            sendMore.run();
            patiently("a member to be killed", () -> members.stream().anyMatch(Child::hasEnded));
            members.removeIf(Child::hasEnded);
            join.run();
            return;
        }
        long target = tally.handlings() + moment;
        sendMore.run();
        if (random.nextBoolean()) { // Otherwise this fault lands in the rebalance after the last one.
            patiently("progress", () -> tally.handlings() >= target);
        }
        if (fault == Fault.BROKER_RESTART) {
            int broker = 1 + random.nextInt(brokers);
            cluster.stopNode(broker);
            cluster.startNode(broker);
            return;
        }
        if (fault == Fault.STOP || members.size() == MOST_MEMBERS) {
            members.remove(random.nextInt(members.size())).askToStop();
        }
        if (fault == Fault.JOIN || members.isEmpty()) {
            join.run();
        }
    }

    private void join(Class<?> command, ClientSettings settings, Object[] options) {
        var self = new CompletableFuture<Child>();
        Consumer<Event> listener = event -> {
            tally.accept(event);
            if (event.kind() == Event.Kind.HANDLED
                    && members.contains(self.join())
                    && untilKill.decrementAndGet() == 0) {
                self.join().kill();
            }
        };
        // A newcomer takes the name of a dead member if there is one, as a restarted service would.
        var name = names.entrySet().stream()
                .filter(each -> each.getValue().hasEnded())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("member-" + names.size());
        var child = lab.spawn(command, settings.with("client.id", name), listener, options);
        names.put(name, child);
        members.add(child);
        everyone.add(child);
        self.complete(child);
    }

    private void patiently(String expected, BooleanSupplier condition) {
        Await.until(Duration.ofMinutes(2), () -> {
            restartAfterRaces();
            return !thrown().isEmpty() || condition.getAsBoolean();
        });
        assertThat(thrown()).as("what members threw").isEmpty();
        assertThat(condition.getAsBoolean())
                .as("waiting for %s, after %s", expected, injected)
                .isTrue();
    }

    /** A member that the client's race has ended is one more crash: it is started again, and must have lost nothing. */
    private void restartAfterRaces() {
        for (var child : List.copyOf(everyone)) {
            if (lostTheRace(child)) {
                racesLost++;
                everyone.remove(child);
                if (members.remove(child)) {
                    join.run();
                }
            }
        }
    }

    private boolean lostTheRace(Child child) {
        return lab.protocol() == Protocol.CONSUMER
                && racesLost < MOST_RACES
                && child.failure().orElse("").contains(CLIENT_RACE);
    }

    private List<String> thrown() {
        return everyone.stream()
                .filter(child -> child.failure().isPresent() && !lostTheRace(child))
                .map(Child::log)
                .toList();
    }

    @Override
    public void close() {
        lab.close();
        cluster.close();
    }
}
