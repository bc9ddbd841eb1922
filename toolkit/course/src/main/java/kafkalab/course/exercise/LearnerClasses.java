package kafkalab.course.exercise;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import kafkalab.course.command.LearnerCode;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.Validate;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** A learner's file and the helpers that it uses, compiled and made to use {@link InspectedKafkaConsumer}. */
record LearnerClasses(LearnerCode code, boolean readsClock) {
    /** In a class file, a name follows its length. */
    private static final Pattern CLOCK = Pattern.compile("currentTimeMillis|nanoTime|\\x00\\x03now");

    static LearnerClasses compile(Path source, Path classes, List<Class<?>> libraries) throws IOException {
        var code = LearnerCode.compileWithHelpers(source, classes, libraries.toArray(Class<?>[]::new));
        var real = KafkaConsumer.class.getName().replace('.', '/');
        var inspected = InspectedKafkaConsumer.class.getName().replace('.', '/');
        Validate.validState(real.length() == inspected.length(), "Only a name of the same length fits in its place.");
        boolean readsClock = false;
        for (var file : FileUtils.listFiles(classes.toFile(), new String[] {"class"}, true)) {
            var bytes = Files.readString(file.toPath(), ISO_8859_1);
            Files.writeString(file.toPath(), bytes.replace(real, inspected), ISO_8859_1);
            readsClock |= CLOCK.matcher(bytes).find();
        }
        return new LearnerClasses(code, readsClock);
    }
}
