package kafkalab.course;

import java.io.PrintStream;
import kafkalab.client.cli.Shell;
import kafkalab.client.cli.Terminal;

/** Everything that a lesson prints, laid out for a projector. */
public final class Report {
    public static final String HOLDS = "[ok] ";
    public static final String FAILS = "[NOT OK] ";

    private final PrintStream out;
    private boolean afterVerdict;

    public Report(PrintStream out) {
        this.out = out;
    }

    public void title(String text) {
        out.println(Terminal.styled("1", text));
    }

    public void line(String text) {
        out.println(Shell.USERS.spelled(Terminal.wrap(text, "")));
    }

    void question(Step step) {
        var heading = "== " + step.name() + " ";
        block(Terminal.styled("1;36", heading + "=".repeat(Terminal.WIDTH - heading.length())));
        line(step.question());
    }

    public void paragraph(String text) {
        block(Terminal.wrap(text, ""));
    }

    public void evidence(String text) {
        block(text.indent(2).stripTrailing().replaceAll("(?m) +$", ""));
    }

    void holds(String claim) {
        if (!afterVerdict) {
            out.println();
        }
        out.println(Terminal.styled("32", Terminal.wrap(HOLDS + claim, "     ")));
        afterVerdict = true;
    }

    void fails(ClaimFailed failure) {
        block(Terminal.styled("1;31", Terminal.wrap(FAILS + failure.claim, "     ")));
        out.println("  " + Terminal.wrap("expected: " + brief(failure.expected), "            "));
        out.println("  " + Terminal.wrap("observed: " + brief(failure.observed), "            "));
        paragraph("If you changed an example, this is what your change does; `git restore .` takes it back. If not,"
                + " --verbose shows Kafka's own account.");
    }

    private static String brief(String text) {
        return Terminal.escaped(text.length() > 600 ? text.substring(0, 600) + " ..." : text);
    }

    private void block(String text) {
        out.println();
        Shell.USERS.spelled(text).lines().forEach(out::println);
        afterVerdict = false;
    }
}
