package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.List;
import kafkalab.client.Terminal;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** One reason why a consumer gets nothing. A group that is fine gets one too, with no cure. */
record Finding(String cause, String evidence, String cure) {
    static Finding healthy(String verdict, String evidence) {
        return new Finding(verdict, evidence, "");
    }

    boolean isTrouble() {
        return !cure.isEmpty();
    }

    /** A cure's commands stand on lines of their own, and are not broken. */
    @Override
    public String toString() {
        var lines = new ArrayList<>(
                List.of(labelled(isTrouble() ? "Cause:" : "Verdict:", cause), labelled("Evidence:", evidence)));
        cure.lines().limit(1).forEach(advice -> lines.add(labelled("Cure:", advice)));
        cure.lines().skip(1).forEach(command -> lines.add(" ".repeat(12) + command));
        return Terminal.escaped(String.join("\n", lines));
    }

    private static String labelled(String label, String text) {
        return StringUtils.rightPad(label, 10)
                + WordUtils.wrap(text, Terminal.WIDTH - 10, "\n" + " ".repeat(10), false);
    }
}
