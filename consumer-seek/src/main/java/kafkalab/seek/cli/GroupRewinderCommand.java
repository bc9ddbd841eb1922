package kafkalab.seek.cli;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Table;
import kafkalab.client.cluster.Groups;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.ExampleCommand;
import kafkalab.course.command.Stoppable;
import kafkalab.seek.GroupRewinder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

public final class GroupRewinderCommand implements ExampleCommand {
    @Option(names = "--group", paramLabel = "NAME", required = true, description = "The group to change.")
    private String group = "";

    @Option(
            names = "--time",
            paramLabel = "WHEN",
            required = true,
            description = Moments.FORMS + " 0 is the beginning.")
    private String time = "";

    private @Nullable ClientSettings cluster;

    @Override
    public void prepare(ClientSettings cluster, String topic) {
        this.cluster = cluster;
    }

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        var moment = Moments.echoed(time);
        return new Stoppable(() -> rewind(topic, moment), () -> {});
    }

    private void rewind(String topic, Instant moment) {
        try (var admin = requireNonNull(cluster).admin()) {
            var before = new Groups(admin).committed(group, topic);
            GroupRewinder.rewind(admin, group, topic, moment);
            var table = new Table("partition", "committed before", "committed now");
            new Groups(admin)
                    .committed(group, topic)
                    .forEach((partition, now) ->
                            table.row(partition, before.containsKey(partition) ? before.get(partition) : "-", now));
            System.out.println(table);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof UnknownMemberIdException
                    ? new LabException(
                            "Group " + group + " has members, so nothing was changed.", "Stop them all, and try again.")
                    : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
