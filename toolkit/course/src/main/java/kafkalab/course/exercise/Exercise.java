package kafkalab.course.exercise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kafkalab.broker.TempFiles;
import kafkalab.course.Lab;
import kafkalab.course.LessonCluster;
import kafkalab.course.Protocol;
import kafkalab.course.Report;
import kafkalab.course.command.LearnerCode;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A task, and the check that judges it. Its starter, solution and notes are resources under
 * {@code exercises/ClassName/}. The notes are three hints and the solution's reasons, a paragraph each.
 */
public record Exercise(String name, String summary, Check check) {
    public static final int HINTS = 3;

    public interface Check {
        void judge(Trial trial) throws Exception;
    }

    /** PollLoop for poll-loop. */
    public String className() {
        return Stream.of(name.split("-")).map(StringUtils::capitalize).collect(joining());
    }

    public String starter() {
        return resource("starter.java");
    }

    public String solution() {
        return resource("solution.java");
    }

    public List<String> hints() {
        return notes().subList(0, HINTS);
    }

    public String reasons() {
        return notes().get(HINTS);
    }

    private List<String> notes() {
        return List.of(resource("notes.txt").split("\n\n"));
    }

    private String resource(String file) {
        try {
            return IOUtils.resourceToString("/exercises/" + className() + "/" + file, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Compiles the file and runs it on the venue. Returns what is wrong with it, if anything is. */
    public Optional<String> judge(Path source, LessonCluster venue) throws Exception {
        return judge(source, venue, Duration.ofSeconds(venue.isPrivate() ? 20 : 60));
    }

    /** {@code patience} is how long the check waits for each thing that the code should do. */
    public Optional<String> judge(Path source, LessonCluster venue, Duration patience) throws Exception {
        var classes = TempFiles.folder("exercise");
        var report = new Report(System.out);
        try (var lab = new Lab(venue, Protocol.CLASSIC, report)) {
            check.judge(new Trial(lab, LearnerCode.compile(source, classes), patience));
            return Optional.empty();
        } catch (Trial.NotYet | LearnerCode.Mistake e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } finally {
            FileUtils.deleteQuietly(classes.toFile());
        }
    }
}
