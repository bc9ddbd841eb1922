package kafkalab.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import kafkalab.broker.Ports;
import kafkalab.client.cli.Cli;
import kafkalab.course.Lab;
import kafkalab.course.command.Example;
import kafkalab.course.command.ExampleCommand;
import kafkalab.course.command.RunExample;
import kafkalab.course.command.Stoppable;
import kafkalab.testing.BrokerExtension;
import kafkalab.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What {@code lab run} passes on to an example, and what it leaves as the example's file has it. */
@ExtendWith(BrokerExtension.class)
class LabRunIT {
    /** An example in whose file someone has changed the address, the name and an interceptor. */
    public static final class Edited {
        static Properties settings(Properties overrides) {
            var settings = new Properties();
            settings.put("bootstrap.servers", System.getProperty("edited"));
            settings.put("client.id", "edited");
            settings.put("interceptor.classes", "");
            settings.putAll(overrides);
            return settings;
        }

        public static void main(String[] args) {
            ExampleCommand printsOverrides = (overrides, topic, handler) ->
                    new Stoppable(() -> System.out.print(new TreeMap<>(overrides)), () -> {});
            Cli.run("lab run", () -> RunExample.command(Example.member(Edited.class, printsOverrides, "")), args);
        }
    }

    private static Run start(Object address, Object... options) {
        return new Run(Run.java("-Dedited=" + address, Edited.class.getName(), List.of(options)));
    }

    @Test
    void anEditedAddressIsCheckedAndUsedAndNothingIsOverwritten(Lab lab) {
        var run = start(lab.clientSettings()).exits(0);
        assertThat(run.err()).contains("Broker: " + lab.clientSettings());
        assertThat(run.out()).isEqualTo("{}");

        var nowhere = Ports.address(Ports.free());
        assertThat(start(nowhere).fails(1)).contains("No broker answers at " + nowhere);
    }

    @Test
    void whatTheUserGivesBeatsTheFile(Lab lab) {
        var run = start("127.0.0.1:1", "--bootstrap-server", lab.clientSettings(), "--name", "ada", "--group", "g");
        assertThat(run.exits(0).out())
                .isEqualTo("{bootstrap.servers=%s, client.id=ada, group.id=g}", lab.clientSettings());
    }
}
