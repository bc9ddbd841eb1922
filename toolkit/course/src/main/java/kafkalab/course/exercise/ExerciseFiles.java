package kafkalab.course.exercise;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;
import kafkalab.client.cli.LabException;
import kafkalab.course.command.LearnerCode;
import org.apache.commons.io.FileUtils;

/** Reads the lessons' {@code exercises/} folders where they lie, so that no build has to copy them. */
final class ExerciseFiles {
    private ExerciseFiles() {}

    /** Such as {@code starters/PollLoop.java}, from whichever lesson has it. */
    static String read(String name) {
        var file = homes().flatMap(home -> Stream.of(requireNonNullElse(home.listFiles(), new File[0])))
                .filter(lesson -> lesson.getName().startsWith("consumer-"))
                .map(lesson -> new File(lesson, "exercises/" + name))
                .filter(File::isFile)
                .findFirst()
                .orElseThrow(() -> new LabException(
                        "No lesson's folder has exercises/" + name + ".",
                        "Put it back from git or from the zip. A jar must stay inside the lab's folder."));
        try {
            return LearnerCode.read(file.toPath()).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lab script names the lab's folder. A jar or an IDE does not, but then this class lies below it. */
    private static Stream<File> homes() {
        var classes = FileUtils.toFile(
                ExerciseFiles.class.getProtectionDomain().getCodeSource().getLocation());
        return Stream.concat(
                        Stream.ofNullable(System.getProperty("lab.home")).map(File::new),
                        Stream.iterate(classes, Objects::nonNull, File::getParentFile))
                .filter(folder -> new File(folder, "lab.cmd").isFile());
    }
}
