package kafkalab.seek.cli;

import java.time.Instant;
import java.util.concurrent.ExecutionException;
import kafkalab.client.cli.LabException;
import kafkalab.client.cluster.Groups;
import kafkalab.client.settings.ClientSettings;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.course.view.Table;
import kafkalab.seek.GroupRewinder;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Move a stopped group's commits to a point in time.")
public final class GroupRewinderCommand extends ExampleCommand {
    @Option(names = "--group", paramLabel = "NAME", required = true, description = "The group to change.")
    private String group = "";

    @Option(
            names = "--time",
            paramLabel = "WHEN",
            required = true,
            description = Moments.FORMS + " 0 is the beginning.")
    private String time = "";

    public GroupRewinderCommand() {
        super("orders");
    }

    public static void main(String[] args) {
        launch("GroupRewinder", GroupRewinderCommand::new, args);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        var moment = Moments.echoed(time);
        requireTopic(settings);
        return new Example(() -> rewind(settings, moment), () -> {});
    }

    private void rewind(ClientSettings settings, Instant moment) {
        try (var admin = settings.admin()) {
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
