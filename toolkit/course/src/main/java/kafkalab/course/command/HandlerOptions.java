package kafkalab.course.command;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

/** Makes a member's handler slow, or makes it crash, hang or fail. */
public final class HandlerOptions {
    /** What a shell reports for a process that got kill -9. */
    public static final int KILLED = 137;

    @Option(names = "--work", paramLabel = "MS", description = "Pretend that each record takes this many milliseconds.")
    private volatile int workMillis;

    @Option(names = "--crash-at", paramLabel = "OFFSET", description = "Die without clean-up on reaching this offset.")
    private long crashAt = -1;

    @Option(names = "--crash-after", paramLabel = "N", description = "Die without clean-up after this many records.")
    private long crashAfter = -1;

    @Option(names = "--hang-at", paramLabel = "OFFSET", description = "Never finish the record at this offset.")
    private long hangAt = -1;

    @Option(names = "--fail-at", paramLabel = "OFFSET", description = "Make the handler throw at this offset.")
    private long failAt = -1;

    /** A handler that does the pretended work, and then calls {@code done}. */
    Consumer<ConsumerRecord<String, String>> before(Consumer<ConsumerRecord<String, String>> done) {
        var seen = new AtomicLong();
        return record -> {
            if (seen.getAndIncrement() == crashAfter || record.offset() == crashAt) {
                System.err.println(
                        "Crashing at offset " + record.offset() + " of partition " + record.partition() + ".");
                Runtime.getRuntime().halt(KILLED);
            }
            if (record.offset() == failAt) {
                throw new LabException(
                        "The record at offset " + failAt + " cannot be handled.",
                        "The handler was told to fail there.");
            }
            while (record.offset() == hangAt) {
                Await.pause(Duration.ofHours(1));
            }
            if (!Shutdown.signalled()) { // Nobody wants to wait for pretended work after Ctrl-C.
                Await.pause(Duration.ofMillis(workMillis));
            }
            done.accept(record);
        };
    }

    void setWork(int millis) {
        workMillis = millis;
    }
}
