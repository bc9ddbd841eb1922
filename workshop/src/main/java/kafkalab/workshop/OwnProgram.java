package kafkalab.workshop;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kafkalab.broker.TempFiles;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.MissingClass;
import kafkalab.client.cli.Terminal;
import kafkalab.course.command.LearnerCode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** {@code lab run MyConsumer.java}: a learner's own file, with Kafka's client and CLASSPATH. */
@Command(description = "Compile one Java file of your own, and run its main method.")
final class OwnProgram implements Callable<Integer> {
    private static final String OTHER_WAYS = "An example is run by its name alone, and an exercise with ./lab check.";

    private final Path source;

    @Unmatched
    private List<String> arguments = new ArrayList<>();

    OwnProgram(Path source) {
        this.source = source;
    }

    @Override
    public Integer call() throws Exception {
        if (!Files.isRegularFile(source)) {
            throw new LabException(
                    "There is no file " + source.toAbsolutePath() + ".", "Check the path. " + OTHER_WAYS);
        }
        var program = LearnerCode.compile(source, TempFiles.folder("own"));
        var loader = LearnerCode.loader(program.classes());
        Thread.currentThread().setContextClassLoader(loader);
        try {
            var main = loader.loadClass(program.className()).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments.toArray(String[]::new));
            awaitOtherThreads();
        } catch (NoSuchMethodException e) {
            throw new LabException(
                    source + " has no main method.", "Add: public static void main(String[] args)\n" + OTHER_WAYS);
        } catch (InvocationTargetException e) {
            requireNonNullElse(e.getCause(), e).printStackTrace(); // It is the learner's own.
            MissingClass.behind(e).ifPresent(missing -> Terminal.notice(String.valueOf(missing.getMessage())));
            return 1;
        }
        return 0;
    }

    /** As under plain java, the program lasts as long as the threads that it has started. */
    private static void awaitOtherThreads() throws InterruptedException {
        for (var thread : Thread.getAllStackTraces().keySet()) {
            if (!thread.isDaemon()
                    && !thread.equals(Thread.currentThread())
                    && !thread.getName().equals("lab-shutdown")) {
                thread.join();
            }
        }
    }
}
