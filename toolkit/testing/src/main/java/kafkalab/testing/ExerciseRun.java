package kafkalab.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafkalab.broker.TempFiles;
import kafkalab.client.time.Await;
import kafkalab.course.Lab;
import kafkalab.course.command.LearnerCode;
import kafkalab.course.exercise.Exercise;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A starter or a solution on a thread of this JVM, with a handler of the test's own and one batch to read. */
public final class ExerciseRun {
    private static final int RECORDS = 20;

    private final Lab lab;
    private final String topic;
    private final String group;
    private final CompletableFuture<String> ending = new CompletableFuture<>();

    public ExerciseRun(Lab lab) {
        this.lab = lab;
        topic = lab.topic("orders", 1);
        group = lab.group("run");
        var settings = lab.clientSettings().with("linger.ms", 10_000).properties();
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            // Four bytes are a key for every deserializer.
            var sends = IntStream.range(0, RECORDS)
                    .mapToObj(number -> producer.send(new ProducerRecord<>(topic, "four", "order " + number)))
                    .toList();
            producer.flush();
            sends.forEach(Await::result);
        }
        lab.groups().commit(group, topic, Map.of(0, 0L)); // So that auto.offset.reset plays no part.
    }

    /** {@code output} is for a run method that takes another name. One that takes a time gets the epoch. */
    public void start(Exercise exercise, String source, String output, Consumer<ConsumerRecord<?, ?>> handler)
            throws IOException, ReflectiveOperationException {
        var file = Files.writeString(TempFiles.folder("answer").resolve(exercise.className() + ".java"), source);
        var code = LearnerCode.compile(file, TempFiles.folder("classes"));
        var loader = lab.closeLater(new URLClassLoader(
                new URL[] {code.classes().toUri().toURL()}, getClass().getClassLoader()));
        var instance = loader.loadClass(code.className()).getConstructor().newInstance();
        var run = Stream.of(instance.getClass().getMethods())
                .filter(method -> method.getName().equals("run"))
                .findFirst()
                .orElseThrow();
        var arguments = new ArrayList<Object>(List.of(lab.member(group).properties(), topic, handler));
        if (run.getParameterCount() == 4) {
            arguments.add(2, run.getParameterTypes()[2] == Instant.class ? Instant.EPOCH : output);
        }
        var thread = new Thread(() -> {
            try {
                run.invoke(instance, arguments.toArray());
                ending.complete("it returned");
            } catch (InvocationTargetException e) {
                ending.complete("it threw " + e.getCause());
            } catch (IllegalAccessException e) {
                ending.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        lab.closeLater(thread::interrupt);
    }

    /** Waits until it has ended or has committed past that offset, and says which. */
    public String outcome(long unfinished) {
        assertThat(Await.until(ExerciseContract.PATIENCE, () -> ending.isDone() || hasCommittedPast(unfinished)))
                .as("it ends or commits")
                .isTrue();
        return hasCommittedPast(unfinished) ? "it committed past unfinished work" : ending.join();
    }

    /** The code may have added to its group's name. */
    private boolean hasCommittedPast(long offset) {
        return Await.result(lab.admin().listGroups().all()).stream()
                .map(GroupListing::groupId)
                .filter(name -> name.startsWith(group))
                .anyMatch(name -> lab.groups().committed(name, topic).getOrDefault(0, 0L) > offset);
    }
}
