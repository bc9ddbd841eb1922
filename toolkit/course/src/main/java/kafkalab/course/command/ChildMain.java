package kafkalab.course.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.client.cli.Logs;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.settings.ClientSettings;
import kafkalab.crash.Child;
import kafkalab.crash.Event;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What a {@link Child} runs: one example. Its settings are the first line of stdin, where
 * no process list shows them. Later lines are orders. Events go to stdout.
 */
public final class ChildMain {
    private static final PrintStream events = System.out;

    private ChildMain() {}

    /**
     * {@code type} is an example or, for one with options of its own, its {@link ExampleCommand}.
     * {@code options} are as after {@code lab run NAME}, and must name the topic.
     */
    public static Child start(Class<?> type, ClientSettings settings, Consumer<Event> listener, List<String> options) {
        var arguments =
                Stream.concat(Stream.of(type.getName()), options.stream()).toList();
        return new Child(ChildMain.class, arguments, settings, listener);
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Logs.OFF.start();
        System.setOut(System.err);
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        var settings = new TreeMap<String, String>();
        for (var pair : requireNonNull(orders.readLine()).split("&")) {
            var parts = pair.split("=", 2);
            settings.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
        }
        var command = commandOf(Class.forName(args[0]));
        var handler = new HandlerOptions();
        var topic = OptionSpec.builder("--topic").type(String.class).build();
        var options = CommandSpec.forAnnotatedObject(handler).addOption(topic);
        options.addMixin("own", CommandSpec.forAnnotatedObjectLenient(command));
        new CommandLine(options).parseArgs(Arrays.copyOfRange(args, 1, args.length));

        events.println(Event.STARTED);
        var example = new CompletableFuture<Stoppable>();
        new Thread(() -> obey(orders, handler, example)).start();
        PollInterceptor.onPoll(records -> records.nextOffsets()
                .forEach((partition, next) -> report(new Event(
                        Event.Kind.POLLED,
                        partition.partition(),
                        next.offset(),
                        "",
                        records.records(partition).size()))));
        try {
            var overrides = PollInterceptor.addTo(new ClientSettings(settings)).properties();
            example.complete(
                    Stoppable.of(command.make(overrides, topic.getValue(), handler.before(ChildMain::reportHandled))));
            example.join().run();
            end(0);
        } catch (Throwable e) {
            fail(e);
        }
    }

    private static ExampleCommand commandOf(Class<?> type) throws ReflectiveOperationException {
        if (ExampleCommand.class.isAssignableFrom(type)) {
            return type.asSubclass(ExampleCommand.class).getConstructor().newInstance();
        }
        var constructor =
                type.asSubclass(Runnable.class).getConstructor(Properties.class, String.class, Consumer.class);
        return (overrides, topic, handler) -> {
            try {
                return constructor.newInstance(overrides, topic, handler);
            } catch (ReflectiveOperationException e) {
                throw ExceptionUtils.asRuntimeException(requireNonNullElse(e.getCause(), e));
            }
        };
    }

    /** The first thread to get here is the only one: ending the process makes others fail too. */
    private static synchronized void fail(Throwable failure) {
        failure.printStackTrace();
        events.println(Event.FAILED + failure.toString().replaceAll("\\s+", " "));
        end(1);
    }

    /** Ends this process, and any that a learner's code has started. */
    public static synchronized void end(int exitCode) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Shutdown.halt(exitCode);
    }

    private static void reportHandled(ConsumerRecord<?, ?> record) {
        report(new Event(Event.Kind.HANDLED, record.partition(), record.offset(), String.valueOf(record.key())));
    }

    public static void report(Event event) {
        // One write, so that a kill cannot cut a line in two.
        events.writeBytes((event.line() + "\n").getBytes(UTF_8));
        events.flush();
    }

    private static void obey(BufferedReader orders, HandlerOptions handler, CompletableFuture<Stoppable> example) {
        try {
            orders.lines().forEach(order -> {
                if (order.equals(Child.STOP)) {
                    example.join().shutdown();
                } else {
                    handler.setWork(Integer.parseInt(order.substring(Child.WORK.length())));
                }
            });
        } catch (Throwable e) {
            fail(e);
        } finally {
            end(HandlerOptions.KILLED); // The parent is gone.
        }
    }
}
