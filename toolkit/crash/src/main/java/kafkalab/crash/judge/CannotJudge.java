package kafkalab.crash.judge;

import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;

/** The test could not see what the program does. That is neither a pass nor a fail. */
final class CannotJudge extends LabException {
    CannotJudge(String cause, String cure) {
        super(Terminal.wrap(cause, ""), Terminal.wrap(cure, ""));
    }
}
