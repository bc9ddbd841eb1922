package kafkalab.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import kafkalab.course.Lab;
import kafkalab.testing.Run;
import kafkalab.tools.consume.ConsumeCommand;
import org.apache.kafka.common.serialization.Deserializer;

/** A lab consume that stands still at its first record, so that a test can change the cluster midway. */
final class HeldReader {
    private static final String HELD = "Held at the first record.";

    private HeldReader() {}

    /** It fetches one batch at a time, and goes on when its input ends, as {@link Run#exits} makes it. */
    static Run start(Lab lab, String options) {
        return lab.closeLater(new Run(Run.java(
                ConsumeCommand.class.getName(),
                options,
                "--bootstrap-server " + lab.clientSettings(),
                "--command-property max.partition.fetch.bytes=1",
                "--property print.offset=true --value-deserializer " + Holder.class.getName())));
    }

    static Run awaitHeld(Run run) {
        return run.awaitText(HELD);
    }

    public static final class Holder implements Deserializer<String> {
        private boolean released;

        @Override
        public String deserialize(String topic, byte[] data) {
            if (!released) {
                System.err.println(HELD);
                try {
                    released = System.in.read() < 0;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return new String(data, UTF_8);
        }
    }
}
