package kafkalab.basic.cli;

import java.util.List;
import java.util.TreeMap;
import kafkalab.basic.ConsumerDemo;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.SettingNames;
import kafkalab.course.command.ConsumerCommand;
import kafkalab.course.command.Example;
import picocli.CommandLine.Command;

@Command(description = "Print String keys and values, with every setting from consumer.properties.")
public final class ConsumerDemoCommand extends ConsumerCommand {
    private static final String TOPIC_NAME = "topic.name";

    public ConsumerDemoCommand() {
        super("the file's " + TOPIC_NAME);
    }

    public static void main(String[] args) {
        launch("ConsumerDemo", ConsumerDemoCommand::new, args);
    }

    /** A flag beats --command-config, which beats consumer.properties. */
    @Override
    protected ClientSettings settings() {
        var file = new TreeMap<String, String>();
        ConsumerDemo.settings()
                .forEach((name, value) ->
                        file.put(name.toString(), value.toString().strip()));
        SettingNames.check(file, "consumer.properties", List.of(TOPIC_NAME));
        var settings = new ClientSettings(file).with(options.settings(TOPIC_NAME));
        if (topic.endsWith(" " + TOPIC_NAME)) {
            topic = settings.get(TOPIC_NAME)
                    .orElseThrow(() -> new LabException(
                            "consumer.properties does not set " + TOPIC_NAME + ".", "Set it there, or use --topic."));
        }
        return settings.with(TOPIC_NAME, topic);
    }

    @Override
    protected Example prepare(ClientSettings settings) {
        var consumer = new ConsumerDemo(settings.properties(), record -> Terminal.print(ConsumerDemo.describe(record)));
        return new Example(consumer, consumer::shutdown);
    }
}
