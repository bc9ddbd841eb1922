package kafkalab.course.exercise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.client.cli.Shutdown;
import kafkalab.course.command.ChildMain;
import kafkalab.course.command.ExampleCommand;
import kafkalab.course.command.LearnerCode;
import kafkalab.course.command.Stoppable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a learner's class in a child process, as other commands run an example. */
public final class LearnerCommand implements ExampleCommand {
    /** The exit code after System.exit, whatever code that was given. */
    static final int EXITED = 86;

    @Option(names = "--classes")
    private Path classes = Path.of("");

    @Option(names = "--class")
    private String className = "";

    /** For a run method with a fourth parameter, a String or an Instant. */
    @Option(names = "--argument")
    private String argument = "";

    /** Whether the order to go on from a {@link Point} calls the class's shutdown() first. */
    @Option(names = "--shutdown")
    private boolean shutdown;

    @Mixin
    private final Inspector inspector = Inspector.INSTANCE;

    @Override
    public Runnable make(Properties overrides, String topic, Consumer<ConsumerRecord<String, String>> handler) {
        Shutdown.atExit(() -> ChildMain.end(EXITED));
        inspector.begin(topic);
        try {
            var loader = LearnerCode.loader(classes);
            Thread.currentThread().setContextClassLoader(loader);
            var constructor = loader.loadClass(className).getDeclaredConstructor();
            constructor.setAccessible(true);
            var learners = constructor.newInstance();
            var run = method(learners, "run");
            var arguments = new ArrayList<Object>(List.of(overrides, topic, new WatchedHandler(handler)));
            if (run.getParameterCount() == 4) {
                arguments.add(2, run.getParameterTypes()[2] == Instant.class ? Instant.parse(argument) : argument);
            }
            Runnable stop = shutdown ? () -> call(learners, method(learners, "shutdown")) : () -> {};
            return new Stoppable(() -> call(learners, run, arguments.toArray()), () -> inspector.releaseAfter(stop));
        } catch (ReflectiveOperationException | IOException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNullElse(e.getCause(), e));
        }
    }

    private static Method method(Object learners, String name) {
        return Stream.of(learners.getClass().getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalStateException("the public method " + name + " is gone; keep it as it was given"));
    }

    private static void call(Object learners, Method method, Object... arguments) {
        try {
            method.setAccessible(true);
            method.invoke(learners, arguments);
        } catch (InvocationTargetException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw new IllegalStateException(
                    "the parameters of " + method.getName() + " have changed; keep them as they were given", e);
        }
    }
}
