package kafkalab.workshop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import kafkalab.broker.Ports;
import kafkalab.client.time.Await;
import kafkalab.testing.Project;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It never passes a program that it could not see, and says why. */
@Tag("tools")
@Execution(ExecutionMode.CONCURRENT)
class CrashTestIT {
    @TempDir
    Path folder;

    private static List<String> shell(String line) {
        return List.of("sh", "-c", line);
    }

    /** A kcat that loses nothing, for a shell. */
    private static String kcat(String options) {
        return String.join(" ", Zoo.kcat("-X enable.auto.offset.store=false " + options));
    }

    private static String cannotJudge(List<String> program, Object... options) {
        return Zoo.text(Zoo.assertExit(2, Zoo.judge(program, options)));
    }

    @Test
    void aProgramThatDoesNotStart() {
        assertThat(cannotJudge(List.of("no-such-program"))).contains("Cannot start no-such-program");
        assertThat(cannotJudge(shell("echo no settings >&2; exit 3")))
                .contains("exits with code 3", "The end of its log: no settings");
    }

    @Test
    void aProgramThatNeverConnectsAndPrintsWithoutEnd() {
        var verdict = Zoo.judge(shell("yes >&2 & tr -d x </dev/zero"), "--patience 2");
        assertThat(Zoo.text(Zoo.assertExit(2, verdict)))
                .contains("did not connect", "--port")
                .hasSizeLessThan(5000);
    }

    @Test
    void aProgramThatJoinsNoGroup() {
        assertThat(cannotJudge(Zoo.kcat("-u -C -t orders"))).contains("joins no group");
    }

    @Test
    void aProgramThatReadsAnotherTopic() {
        assertThat(cannotJudge(Zoo.java("right"), "--topic payments")).contains("asks for orders", "--topic");
    }

    @Test
    void bufferedOutput() {
        assertThat(cannotJudge(Zoo.kcat("-G zoo orders"))).contains("Its output is buffered");
    }

    @Test
    void outputWithoutTheId() {
        assertThat(cannotJudge(Zoo.kcat("-u -f %o\\n -G zoo orders"))).contains("no record's id appears");
    }

    @Test
    void idsOnStderr() {
        assertThat(cannotJudge(shell(kcat("-u -G zoo orders >&2")))).contains("on stderr", "2>&1");
    }

    @Test
    void anIdInTwoLinesNeedsAPattern() {
        var program = shell(kcat("-u -f 'got %s\\ndone %s\\n' -G zoo orders"));
        assertThat(cannotJudge(program)).contains("more than once", "--match");
        Zoo.assertExit(0, Zoo.judge(program, "--match ^done --faults sigterm"));
    }

    @Test
    void aResultsCommandThatFails() {
        assertThat(cannotJudge(Zoo.java("right"), Zoo.query(folder.resolve("empty.db"), "select id from orders")))
                .contains("no such table");
    }

    @Test
    void aTableWithAKeyHoldsEachOnceAndIsThenAnEarlierRun() {
        var file = folder.resolve("orders.db");
        var program = Zoo.python("into_sqlite", "keyed", file.toString());
        var query = Zoo.query(file, "select id from orders");
        var verdict = Zoo.assertExit(0, Zoo.judge(program, "--promise exactly-once --faults kill,bad-record", query));
        assertThat(Zoo.text(verdict))
                .contains("stuck behind a tombstone", "waiting, not lost", "was restarted", "unknown");
        assertThat(cannotJudge(program, query)).contains("an earlier crash test");
    }

    @Test
    void aTableWithoutAKeyHoldsSomeTwice() {
        var file = folder.resolve("orders.db");
        var verdict = Zoo.judge(
                Zoo.python("into_sqlite", "plain", file.toString()),
                "--promise exactly-once --faults kill",
                Zoo.query(file, "select id from orders"));
        assertThat(Zoo.assertExit(1, verdict).lost()).isZero();
    }

    @Test
    void doublesShowInResultsThatAreOneLongLine() {
        var file = folder.resolve("orders.db");
        var verdict = Zoo.judge(
                Zoo.python("into_sqlite", "plain", file.toString()),
                "--promise exactly-once --faults kill",
                Zoo.query(file, "select group_concat(id) from orders"));
        assertThat(Zoo.assertExit(1, verdict).lost()).isZero();
    }

    @Test
    void aLossStandsAlthoughTheProgramLaterDiesOfABadRecord() {
        var file = folder.resolve("orders.db");
        var verdict = Zoo.judge(
                Zoo.python("into_sqlite", "commits-first", file.toString()),
                "--faults kill,bad-record",
                Zoo.query(file, "select id from orders"));
        assertThat(Zoo.row(Zoo.assertExit(1, verdict), "kill").lost()).isPositive();
    }

    @Test
    void aRightProgramThatWouldQueueItsOutputIsNotHeldBack() {
        Zoo.assertExit(0, Zoo.judge(Zoo.python("with_kafka_python", "like-node"), "--faults kill"));
    }

    @Test
    void twoGroupsOnTheTopic() {
        // The second starts once the first has read something, so both are there when the ids appear.
        var audit = kcat("-u -G audit orders >" + folder.resolve("audit") + " & ");
        var program = shell(audit + "until [ -s " + folder.resolve("audit") + " ]; do sleep 0.1; done; exec "
                + kcat("-u -G zoo orders"));
        assertThat(cannotJudge(program)).contains("several groups: audit, zoo");
    }

    @Test
    void aRightProgramThatStartsAtTheEndPasses() {
        Zoo.assertExit(0, Zoo.judge(Zoo.java("latest"), "--faults kill,sigterm"));
    }

    @Test
    void aWrapperThatDiesAtOnceCostsItsChildNoOutput() {
        var wrapper = Run.words(shell("\"$@\"; echo ended"), "wrapper", Zoo.java("right"));
        assertThat(Zoo.assertExit(0, Zoo.judge(wrapper, "--faults sigterm")).repeated())
                .isZero();
    }

    @Test
    void aSecondCopyThatWaitsForTheFrozenOneDoesNotStopTheTest() {
        var beat = folder.resolve("beat");
        var first = "while :; do touch " + beat + "; sleep 0.1; done &";
        var second = "rm -f " + beat + "; until [ -e " + beat + " ]; do sleep 0.1; done;";
        var program = shell(
                "if [ {instance} = 1 ]; then " + first + " else " + second + " fi; exec " + kcat("-u -G zoo orders"));
        assertThat(Zoo.text(Zoo.assertExit(0, Zoo.judge(program, "--faults freeze"))))
                .contains("woken early");
    }

    @Test
    void aSecondCopyThatCannotStart() {
        var program = shell("[ {instance} = 1 ] || { echo port in use; exit 1; }; exec " + kcat("-u -G zoo orders"));
        assertThat(cannotJudge(program, "--faults join")).contains("A second copy does not join", "{instance}");
    }

    @Test
    void theCommandPassesWordsOnAsTheyAreServesAPortAndLeavesNoProcess() throws IOException {
        int port = Ports.free();
        var script = """
                printf '%s\\n' "$@" "$SPRING_KAFKA_BOOTSTRAP_SERVERS" >words
                (setsid sleep 600 & echo $! >>orphans)
                exec\s""" + kcat("-u -G zoo orders").replace("{bootstrap}", "localhost:" + port);
        var words = List.of("a b", "$HOME", "--help", "--verbose", "@file", "--", "*");
        var command =
                Run.labIn(Project.HOME, "crash-test --faults sigterm --port", port, "--", shell(script), "sh", words);
        var run = new Run(command.directory(folder.toFile())).exits(0);

        assertThat(run.out()).contains("[ok] at-least-once held");
        assertThat(Files.readAllLines(folder.resolve("words"))).isEqualTo(Run.words(words, Ports.address(port)));
        assertThat(Files.readAllLines(folder.resolve("orphans")))
                .hasSizeGreaterThan(1)
                .noneMatch(CrashTestIT::runs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noProcessOutlivesALabThatIsStoppedOrKilled(boolean killed) throws IOException {
        var script = "echo $$ >pids; exec " + kcat("-u -G zoo orders");
        try (var run =
                new Run(Run.labIn(Project.HOME, "crash-test --", shell(script)).directory(folder.toFile()))) {
            run.awaitText(" ...");
            if (!killed) {
                assertThat(run.interrupt().err()).doesNotContain("\tat ");
            }
        }
        var pid = Files.readString(folder.resolve("pids")).strip();
        assertThat(Await.until(Duration.ofMinutes(1), () -> !runs(pid))).isTrue();
    }

    private static boolean runs(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    @Test
    void aWrongCommandLineIsRefusedBeforeAnythingStarts() throws IOException {
        assertThat(Run.lab("crash-test").fails(2)).contains("Name the program");
        assertThat(Run.lab("crash-test --faults kil -- true").fails(2)).contains("Did you mean kill?");
        assertThat(Run.lab("crash-test -- docker run app").fails(2)).contains("would not reach");
        var template = Files.writeString(folder.resolve("order.json"), "{}");
        assertThat(Run.lab("crash-test --template", template, "-- true").fails(2))
                .contains("has no {id}")
                .doesNotContain("Broker");
    }
}
