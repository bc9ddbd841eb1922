package kafkalab.crash.judge;

import java.util.concurrent.Callable;
import kafkalab.client.cli.Cli;
import kafkalab.client.cli.Failures;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code lab crash-test}. */
@Command(
        description = "Crash a consumer of your own, in any language, and count what it lost.",
        customSynopsis = "lab crash-test [OPTIONS] -- COMMAND...")
public final class CrashTestCommand implements Callable<Integer> {
    @Mixin
    private Plan plan = new Plan();

    public static void main(String[] args) {
        Cli.run("lab crash-test", CrashTestCommand::new, args);
    }

    @Override
    public Integer call() {
        Shutdown.onSignal(Thread.currentThread()::interrupt);
        try {
            var verdict = CrashTest.run(plan, Terminal::notice);
            Terminal.say("\n" + verdict);
            return verdict.exitCode();
        } catch (RuntimeException | Error e) {
            if (Shutdown.signalled()) {
                throw e;
            }
            // Exit code 1 accuses the program, so no failure of the test's own may end with it.
            Failures.explain(e)
                    .ifPresentOrElse(known -> Terminal.notice(String.valueOf(known.getMessage())), e::printStackTrace);
            return 2;
        }
    }
}
