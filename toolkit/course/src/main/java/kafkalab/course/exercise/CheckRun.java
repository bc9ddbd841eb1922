package kafkalab.course.exercise;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.command.ChildMain;
import kafkalab.course.command.LearnerCode;
import kafkalab.crash.Child;
import kafkalab.crash.Event;
import kafkalab.crash.Tally;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** One check of a learner's code: a topic, a group, the processes that run the code, and what they were seen to do. */
public final class CheckRun {

    /** Ends a check, with what was seen. */
    static final class NotYet extends RuntimeException {
        NotYet(String seen) {
            super(seen);
        }
    }

    /** For something that takes milliseconds if it happens at all, and gives no sign if it does not. */
    private static final Duration AMPLE = Duration.ofSeconds(10);

    /** Spent only once the outcome is known, on code that does something unusual. */
    private static final Duration MOMENT = Duration.ofMillis(500);

    private final Lab lab;
    private final LearnerCode code;
    private final Duration patience;
    private final Tally tally = new Tally();
    private final List<Child> mustRun = new ArrayList<>();
    private final ObservedPolls polls = new ObservedPolls();
    private Map<Integer, Long> commitsAtStart = Map.of();
    private String topic = "";
    private Optional<String> commitsAtCrash = Optional.empty();

    CheckRun(Lab lab, LearnerCode code, Duration patience) {
        this.lab = lab;
        this.code = code;
        this.patience = patience;
    }

    public Lab lab() {
        return lab;
    }

    public LearnerCode code() {
        return code;
    }

    public Tally tally() {
        return tally;
    }

    public ObservedPolls polls() {
        return polls;
    }

    public String group() {
        return lab.group("yours");
    }

    /** Makes the topic that the code is given. */
    public String topic(int partitions) {
        topic = lab.topic("orders", partitions);
        return topic;
    }

    public String topic() {
        return topic;
    }

    /** A number that differs from check to check. */
    public int between(int least, int most) {
        return ThreadLocalRandom.current().nextInt(least, most + 1);
    }

    // Running the code

    /** The options are HandlerOptions', which make the handler slow, hang or fail. */
    public Child start(Object... options) {
        return start(lab.member(group()), tally, options);
    }

    public Child start(ClientSettings settings, Consumer<Event> listener, Object... options) {
        commitsAtStart = lab.groups().committed(group(), topic);
        var words = Stream.concat(
                Stream.of("--classes", code.classes(), "--class", code.className(), "--topic", topic),
                Stream.of(options));
        var child = lab.closeLater(ChildMain.start(
                LearnerCommand.class,
                settings,
                listener.andThen(polls),
                words.map(String::valueOf).toList()));
        mustRun.add(child);
        return child;
    }

    /** From now on it is no failure if this process ends. */
    public Child mayEnd(Child child) {
        mustRun.remove(child);
        return child;
    }

    /** Kills it, and spares the group the wait for its session. */
    public void crash(Child child) {
        mayEnd(child).close();
        commitsAtCrash = Optional.of(commits() + " when its process ended");
        lab.groups().evictAll(group());
    }

    /** Another member joins the group, reads nothing, and leaves again. */
    public void rebalance() {
        var settings = lab.member(group()).with("enable.auto.commit", false);
        try (var visitor =
                new KafkaConsumer<>(settings.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            visitor.subscribe(List.of(topic));
            await("It did not give a partition to a second member", () -> {
                visitor.poll(Duration.ofMillis(10));
                return !visitor.assignment().isEmpty();
            });
        }
    }

    // Judging it

    public void require(boolean good, String seen) {
        if (!good) {
            throw new NotYet(seen + ".");
        }
    }

    public void await(String otherwise, BooleanSupplier condition) {
        await(() -> otherwise, condition);
    }

    /** Gives up early if the code ends, or floods its output. */
    public void await(Supplier<String> otherwise, BooleanSupplier condition) {
        // The time that a busy machine needs to start a JVM is not the learner's.
        Await.until(Duration.ofMinutes(1), () -> mustRun.stream().noneMatch(Child::isStarting));
        var met = new AtomicBoolean();
        Await.until(patience, () -> {
            boolean trouble = mustRun.stream().anyMatch(child -> trouble(child).isPresent());
            met.set(condition.getAsBoolean());
            return met.get() || trouble;
        });
        var trouble =
                mustRun.stream().map(this::trouble).flatMap(Optional::stream).findFirst();
        if (!met.get() || trouble.isPresent()) {
            var why = trouble.orElse("Your code was still running after " + patience.toSeconds() + " s.");
            throw new NotYet((met.get() ? "" : otherwise.get() + ".\n") + why);
        }
    }

    /** Requires a process that has ended to have returned from run(). */
    public void requireReturned(Child child) {
        if (child.exitCode() != 0) {
            throw new NotYet(trouble(child).orElseThrow());
        }
    }

    private Optional<String> trouble(Child child) {
        return LearnerFailure.with(child, code.className());
    }

    public void awaitAllHandled() {
        await(this::losses, () -> tally.missing().isEmpty());
    }

    /** Sends a last record to each partition. Whoever has reached those must have handled all before them. */
    public void finish(LongConsumer send) {
        send.accept(lab.topics().partitions(topic).size());
        var ends = lab.topics().offsets(topic, OffsetSpec.latest());
        await(
                this::losses,
                () -> ends.entrySet().stream().allMatch(end -> tally.isHandled(end.getKey(), end.getValue() - 1)));
        // Code that works in parallel may finish the last record first. What it started behind is another matter.
        boolean skipped = !tally.lostBelow(commitsAtStart).isEmpty();
        if (!Await.until(skipped ? MOMENT : AMPLE, () -> tally.missing().isEmpty())) {
            throw new NotYet(losses() + ".");
        }
    }

    public void requireNoRepeats(String when) {
        require(tally.repeated().isEmpty(), when + ", " + were(tally.repeated()) + " handled twice");
    }

    public void awaitCommitted() {
        await(() -> "All was handled, but " + commits(), () -> lag() == 0);
    }

    public long lag() {
        return lab.groups().lag(group(), topic);
    }

    /** While the handler hangs at this offset, waits until the code has either committed past it or come to rest. */
    public void awaitCommitPast(long offset) {
        Await.until(AMPLE, () -> hasCommittedPast(offset) || polls.haveWaitedFor(offset));
        Await.until(MOMENT, () -> hasCommittedPast(offset));
    }

    public boolean hasCommittedPast(long offset) {
        return lab.groups().committed(group(), topic).getOrDefault(0, 0L) > offset;
    }

    private String losses() {
        return StringUtils.capitalize(were(tally.missing())) + " never handled; "
                + commitsAtCrash.orElseGet(this::commits);
    }

    private static String were(Tally.Records records) {
        return records.count() == 1 ? "offset " + records + " was" : "offsets " + records + " were";
    }

    private String commits() {
        var committed = lab.groups().committed(group(), topic);
        return "the group had committed "
                + (committed.isEmpty()
                        ? "nothing"
                        : committed.entrySet().stream()
                                .map(commit -> commit.getValue()
                                        + (committed.keySet().equals(Set.of(0))
                                                ? ""
                                                : " in partition " + commit.getKey()))
                                .collect(joining(", ")));
    }
}
