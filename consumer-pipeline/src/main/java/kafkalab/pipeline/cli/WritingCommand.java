package kafkalab.pipeline.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Consumer;
import java.util.function.Function;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.Topics;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.MemberCommand;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command of an example that also writes to a topic. */
abstract class WritingCommand extends MemberCommand {
    @Option(
            names = "--output",
            paramLabel = "NAME",
            description = "The topic to write to. Default: named after the one that is read.")
    private @Nullable String output;

    private final String suffix;

    WritingCommand(String suffix) {
        this.suffix = suffix;
    }

    final String output() {
        return requireNonNullElse(output, topic + suffix);
    }

    @Override
    protected final void runOn(ClientSettings settings) {
        try (var admin = settings.admin()) {
            new Topics(admin).createIfMissing(output(), 1);
        }
        Terminal.notice("Writing to topic " + output() + ".");
        super.runOn(settings);
    }

    final Function<ConsumerRecord<String, String>, ProducerRecord<String, String>> invoicing(
            Consumer<ConsumerRecord<String, String>> handler) {
        return record -> {
            handler.accept(record);
            try {
                return Invoices.of(record, output());
            } catch (IllegalArgumentException e) {
                throw new LabException(
                        "Offset " + record.offset() + " of partition " + record.partition()
                                + " is not an order in JSON, and blocks its partition.",
                        "DeadLetterConsumer shows how to set such a record aside.");
            }
        };
    }
}
