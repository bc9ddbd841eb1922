package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.List;
import kafkalab.client.cli.Failures;
import kafkalab.client.cli.Terminal;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/**
 * One thing that is wrong, or the verdict that nothing is.
 *
 * @param candidates causes that look the same from outside, each with the way to tell it
 * @param commands stand on lines of their own, and are never broken
 * @param ripeAt how many milliseconds the watch must have lasted before this can be believed
 */
record Finding(
        boolean isTrouble,
        String headline,
        String evidence,
        List<String> candidates,
        String advice,
        List<String> commands,
        long ripeAt) {
    private static final int INDENT = 10;

    static Finding fine(String verdict, String evidence) {
        return new Finding(false, verdict, evidence, List.of(), "", List.of(), GroupHistory.PLAIN);
    }

    static Finding trouble(String cause, String evidence) {
        return new Finding(true, cause, evidence, List.of(), "", List.of(), GroupHistory.PLAIN);
    }

    /** A failure of a call, with the cause and the cure that every command gives for it. */
    static Finding of(String cause, RuntimeException failure) {
        var message = String.valueOf(
                Failures.explain(failure).orElseThrow(() -> failure).getMessage());
        return trouble(cause, StringUtils.substringBefore(message, "\n"))
                .then(StringUtils.substringAfter(message, "\n"));
    }

    Finding oneOf(List<String> causes) {
        return new Finding(isTrouble, headline, evidence, causes, advice, commands, ripeAt);
    }

    Finding then(String whatToDo, String... lines) {
        return new Finding(isTrouble, headline, evidence, candidates, whatToDo, List.of(lines), ripeAt);
    }

    Finding after(long millis) {
        return new Finding(isTrouble, headline, evidence, candidates, advice, commands, millis);
    }

    @Override
    public String toString() {
        boolean certain = candidates.isEmpty();
        var lines = new ArrayList<String>();
        lines.add(labelled(!isTrouble ? "Verdict:" : certain ? "Cause:" : "Symptom:", headline));
        lines.add(labelled("Evidence:", evidence));
        for (var candidate : candidates) {
            lines.add(labelled(lines.size() == 2 ? "Either:" : "Or:", candidate));
        }
        if (!advice.isEmpty()) {
            lines.add(labelled(certain ? "Cure:" : "Next:", advice));
        }
        commands.forEach(command -> lines.add(" ".repeat(INDENT + 2) + command));
        return Terminal.escaped(String.join("\n", lines));
    }

    private static String labelled(String label, String text) {
        return StringUtils.rightPad(label, INDENT)
                + WordUtils.wrap(
                        StringUtils.normalizeSpace(text), Terminal.WIDTH - INDENT, "\n" + " ".repeat(INDENT), false);
    }
}
