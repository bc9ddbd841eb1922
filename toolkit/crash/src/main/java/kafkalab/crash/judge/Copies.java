package kafkalab.crash.judge;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import kafkalab.client.time.Await;
import kafkalab.crash.process.OutputTail;
import kafkalab.crash.process.RunningCopy;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The running copies of the program. One that exits is started again, as a supervisor would. */
final class Copies implements AutoCloseable {
    /** Between SIGTERM and kill -9. It is what Docker allows. */
    static final Duration GRACE = Duration.ofSeconds(10);

    private static final Duration BEFORE_RESTART = Duration.ofMillis(200);

    private final Plan plan;
    private final String address;
    private final Ledger ledger;
    private final JoinedGroups groups;
    private final Map<Integer, RunningCopy> running = new ConcurrentSkipListMap<>();
    private final OutputTail log = new OutputTail();
    private final Map<Integer, Integer> exits = new HashMap<>();
    private int lastExitCode;
    private long nextSearch;
    private boolean heldBack;
    private boolean mayHaveDeadMembers;
    /** How many members one copy has. */
    int membersOfOne = 1;
    /** Ids that were printed where they do not count. */
    volatile boolean idsOnStderr;

    volatile boolean idsInOtherLines;

    Copies(Plan plan, String address, Ledger ledger, JoinedGroups groups) {
        this.plan = plan;
        this.address = address;
        this.ledger = ledger;
        this.groups = groups;
    }

    static ProcessBuilder withAddress(ProcessBuilder command, String address) {
        command.environment().put("KAFKA_BOOTSTRAP_SERVERS", address);
        command.environment().put("SPRING_KAFKA_BOOTSTRAP_SERVERS", address);
        return command;
    }

    void start(int instance) {
        var words = plan.command.stream()
                .map(word -> word.replace("{bootstrap}", address).replace("{instance}", String.valueOf(instance)))
                .toList();
        var source = new Ledger.Source();
        try {
            var copy = new RunningCopy(
                    withAddress(new ProcessBuilder(words), address), line -> onOut(line, source), this::onErr);
            copy.holdBack(heldBack);
            running.put(instance, copy);
        } catch (IOException e) {
            throw new CannotJudge(
                    "Cannot start " + words.get(0) + ": "
                            + ExceptionUtils.getRootCause(e).getMessage() + ".",
                    "Check its path. The command does not go through a shell; for one, write: -- sh -c '...'");
        }
    }

    private int onOut(String line, Ledger.Source source) {
        log.add(line + "\n");
        if (plan.readsStdout() && plan.match.matcher(line).find()) {
            return ledger.see(line, source);
        }
        if (!idsInOtherLines && ledger.numbersIn(line).length > 0) {
            idsInOtherLines = true;
        }
        return 0;
    }

    private void onErr(String line) {
        log.add(line + "\n");
        if (!idsOnStderr && ledger.numbersIn(line).length > 0) {
            idsOnStderr = true;
        }
    }

    RunningCopy get(int instance) {
        return requireNonNull(running.get(instance));
    }

    void holdBack(boolean wanted) {
        heldBack = wanted;
        running.values().forEach(copy -> copy.holdBack(wanted));
    }

    void drain() {
        running.values().forEach(RunningCopy::drain);
    }

    /** Starts again each copy that has exited. */
    void supervise() {
        if (Await.now() > nextSearch) {
            running.values().forEach(RunningCopy::findChildren);
            nextSearch = Await.now() + 500;
        }
        // Kafka can only remove all members at once, so with a copy alive that waits for proof of a dead one.
        if (mayHaveDeadMembers && groups.memberIds().size() > membersOfOne * running.size()) {
            mayHaveDeadMembers = false;
            groups.evictAll();
        }
        running.forEach((instance, copy) -> copy.exitCode().ifPresent(code -> {
            lastExitCode = code;
            exits.merge(instance, 1, Integer::sum);
            remove(instance);
            Await.pause(BEFORE_RESTART);
            start(instance);
        }));
    }

    /** Kills what is left of a copy. If it was the only one, nothing has to wait for its timeouts. */
    void remove(int instance) {
        requireNonNull(running.remove(instance)).close();
        mayHaveDeadMembers = !running.isEmpty();
        if (running.isEmpty()) {
            groups.evictAll();
            groups.abortTransactions();
        }
    }

    /** SIGTERM, and after the grace kill -9. Returns whether it ended by itself. */
    boolean stop(int instance) {
        var copy = get(instance);
        copy.terminate();
        boolean ended = Await.until(GRACE, copy::isGone);
        remove(instance);
        return ended;
    }

    int exits() {
        return exits.values().stream().mapToInt(Integer::intValue).sum();
    }

    int exits(int instance) {
        return exits.getOrDefault(instance, 0);
    }

    int lastExitCode() {
        return lastExitCode;
    }

    OutputTail log() {
        return log;
    }

    @Override
    public void close() {
        running.values().forEach(RunningCopy::close);
        running.clear();
    }
}
