package kafkalab.course;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafkalab.broker.Cluster;
import kafkalab.client.Await;
import kafkalab.client.Connection;
import kafkalab.client.Groups;
import kafkalab.client.Terminal;
import kafkalab.client.Topics;
import kafkalab.course.command.Example;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** What a step works with: a cluster, a way to run examples on it, and a place for its findings. */
public final class Lab implements AutoCloseable {
    /** Stock clients pause for 100 to 500 ms in several places. None of this changes what a step shows. */
    private static final Map<String, String> IMPATIENT = Map.of(
            "retry.backoff.ms", "10",
            "reconnect.backoff.ms", "10",
            "fetch.max.wait.ms", "20",
            "enable.metrics.push", "false",
            "metric.reporters", "");

    private final Report report;
    private final Optional<Protocol> protocol;
    private final Belongings belongings = new Belongings();
    private final List<Background> running = new ArrayList<>();
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private Venue venue;
    private @Nullable Admin admin;

    public Lab(Venue venue, Optional<Protocol> protocol, Report report) {
        this.venue = venue;
        this.protocol = protocol;
        this.report = report;
    }

    // The cluster

    public Connection connection() {
        return venue.connection()
                .without("group.id", "group.instance.id", "session.timeout.ms", "heartbeat.interval.ms")
                .withDefaults(IMPATIENT);
    }

    /** The settings for a consumer in {@code group}, under the protocol that the lesson was started with. */
    public Connection member(String group) {
        var member = connection().with("group.id", group);
        return protocol.map(chosen -> member.with("group.protocol", chosen)).orElse(member);
    }

    public Admin admin() {
        if (admin == null) {
            admin = connection().admin();
        }
        return admin;
    }

    public Topics topics() {
        return new Topics(admin());
    }

    public Groups groups() {
        return new Groups(admin());
    }

    /** Makes a topic, and returns its name. */
    public String topic(String name, int partitions) {
        return topic(name, partitions, Map.of());
    }

    public String topic(String name, int partitions, Map<String, String> config) {
        var topic = belongings.topic(name);
        topics().create(topic, partitions, config);
        return topic;
    }

    /** The name of a group that nobody has used. */
    public String group(String name) {
        return belongings.group(name);
    }

    /** Moves the step to a cluster of its own. Call it first. */
    public Cluster ownCluster(String why, int brokers, Consumer<Properties> settings) {
        say("This step uses a private " + (brokers == 1 ? "broker" : "cluster") + " of its own, because " + why + ".");
        var cluster = closeLater(Cluster.throwaway(brokers, settings));
        venue = Venue.on(cluster.connection(), true);
        return cluster;
    }

    // Running things

    /** Runs an example on its own thread until the step ends. If it throws, the step fails. */
    public Background start(Runnable example, Runnable shutdown) {
        return add(new Background(new Example(example, shutdown), false));
    }

    /** Like {@link #start}, for an example that may throw. */
    public Background attempt(Runnable example, Runnable shutdown) {
        return add(new Background(new Example(example, shutdown), true));
    }

    private Background add(Background background) {
        running.add(background);
        return closeLater(background);
    }

    public <T extends AutoCloseable> T closeLater(T resource) {
        resources.push(resource);
        return resource;
    }

    public void await(String expected, BooleanSupplier condition) {
        await(expected, () -> condition.getAsBoolean() ? "" : "not yet", String::isEmpty);
    }

    /** Looks again and again until it sees what it waits for, and returns that. */
    public <T> T await(String expected, Supplier<T> look, Predicate<T> done) {
        var seen = new AtomicReference<T>();
        BooleanSupplier arrived = () -> {
            running.forEach(Background::requireNoSurprise);
            var now = look.get();
            seen.set(now);
            return done.test(now);
        };
        var patience = Duration.ofSeconds(venue.isPrivate() ? 20 : 120);
        var quiet = Duration.ofSeconds(6);
        if (!Await.until(quiet, arrived)) {
            Terminal.notice("(still waiting for " + expected + ")");
            if (!Await.until(patience.minus(quiet), arrived)) {
                throw new ClaimFailed("This step waited " + patience.toSeconds() + " s in vain.", expected, seen.get());
            }
        }
        return requireNonNull(seen.get());
    }

    /** Waits until a handler has put at least {@code count} records into {@code received}. */
    public void awaitRecords(int count, Collection<?> received) {
        await(count + (count == 1 ? " record" : " records"), received::size, size -> size >= count);
    }

    // Findings

    public void say(String paragraph) {
        report.paragraph(paragraph);
    }

    public void show(Object evidence) {
        report.evidence(evidence.toString());
    }

    public void showLines(Stream<?> lines) {
        show(lines.map(String::valueOf).map(Terminal::escaped).collect(joining("\n")));
    }

    /** Prints the claim if what was observed equals what was expected, and otherwise ends the step. */
    public void check(String claim, Object expected, @Nullable Object observed) {
        check(claim, expected.equals(observed), expected, observed);
    }

    public void check(String claim, boolean holds, Object expected, @Nullable Object observed) {
        running.forEach(Background::requireNoSurprise);
        if (!holds) {
            throw new ClaimFailed(claim, expected, observed);
        }
        report.holds(claim);
    }

    @Override
    public void close() {
        Thread.interrupted(); // Ctrl-C ends the step, not its tidying up.
        running.forEach(Background::askToStop);
        for (var resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                Terminal.notice("While tidying up: " + e);
            }
        }
        if (admin != null) {
            if (!venue.isPrivate()) {
                belongings.removeFrom(admin);
            }
            admin.close(Duration.ZERO);
        }
    }
}
