package kafkalab.client.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.Ranges;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Tells a member's user how it stands in its group: what it reads, or why it reads nothing. */
public final class MembershipNotices implements AutoCloseable {
    /** A healthy rebalance is over sooner, and is not worth a word. */
    private static final Duration SLOW = Duration.ofMillis(3500);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ClientSettings settings;
    private final boolean onlyTrouble;
    private volatile @Nullable Admin admin;
    private Instant lastSettled = Instant.now();
    private String said = "";

    /** The member is the one with the connection's {@code client.id}. */
    public MembershipNotices(ClientSettings settings, Optional<String> group, boolean onlyTrouble) {
        this.settings = settings;
        this.onlyTrouble = onlyTrouble;
        var unused = timer.scheduleWithFixedDelay(() -> group.ifPresent(this::look), 700, 700, TimeUnit.MILLISECONDS);
    }

    private void look(String name) {
        try {
            if (admin == null) {
                admin = settings.admin();
            }
            var view = new Groups(admin).describe(name);
            var me = view.member(settings.get("client.id").orElse(""));
            if (view.isStable() && me.isPresent()) {
                lastSettled = Instant.now();
                say(me.get().owned().isEmpty() ? idle(view) : onlyTrouble ? "" : reading(view, me.get()));
            } else if (view.isRebalancing() && lastSettled.plus(SLOW).isBefore(Instant.now())) {
                say("Group " + name + " is rebalancing, and waits for a member that does not answer. If one was"
                        + " killed, that lasts until its session times out, 45 s by default.");
            }
        } catch (KafkaException e) {
            lastSettled = Instant.now(); // The broker is away, or this login may not look. Others report that.
        }
    }

    private static String reading(GroupView view, GroupView.Member me) {
        int others = view.members().size() - 1;
        return "Group %s: %s reads partition%s %s, %s."
                .formatted(
                        view.name(),
                        me.name(),
                        me.owned().size() == 1 ? "" : "s",
                        Ranges.of(me.partitions()),
                        others == 0 ? "alone" : "with " + Figures.count(others, "other member"));
    }

    private static String idle(GroupView view) {
        return view.owned().isEmpty()
                ? ""
                : ("This member is idle: it has no partition. Group %s has %d members for %s, and each partition"
                                + " has one owner. It takes over when an owner leaves, or when a killed one's session times out.")
                        .formatted(
                                view.name(),
                                view.members().size(),
                                Figures.count(view.owned().size(), "partition"));
    }

    private void say(String news) {
        if (!news.equals(said) && !news.isEmpty() && !Shutdown.signalled()) {
            Terminal.notice(Terminal.wrap(news, ""));
        }
        said = news;
    }

    @Override
    public void close() {
        timer.shutdownNow();
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
