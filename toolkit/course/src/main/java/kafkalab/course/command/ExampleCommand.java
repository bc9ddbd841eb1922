package kafkalab.course.command;

import java.util.Properties;
import java.util.function.Consumer;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Makes an example. For most, their constructor is all that it takes. One with options of its own
 * has a class that implements this, with the options as picocli's fields.
 */
@FunctionalInterface
public interface ExampleCommand {
    /** What it returns has a shutdown() method, as every example and a {@link Stoppable} do. */
    Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler);

    /** Under {@code lab run}, checks the options against the cluster first, and makes missing topics. */
    default void prepare(ClientSettings cluster, String topic) {}

    /** The client.id where nobody has set one. A member finds itself in its group by that name. */
    default String defaultName() {
        return "member-" + ProcessHandle.current().pid();
    }
}
