package kafkalab.workshop;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.course.lesson.Lesson;
import kafkalab.launcher.LessonModule;
import kafkalab.launcher.RunningBuild;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Loads the lessons that the root pom lists. One that does not compile, or whose libraries are not here yet,
 * is only a title unless the command needs it.
 */
final class Lessons {
    private static final Pattern DESCRIPTION = Pattern.compile("(?:Lesson (\\d+)\\W*)?(.*?)\\.?$");

    private Lessons() {}

    /** For {@code lab lesson}: those that the words name must be there, and free of mistakes. */
    static List<Lesson> toRun(List<String> words) {
        Predicate<LessonModule> named = module -> words.contains("all")
                || words.contains(module.name())
                || words.contains(String.valueOf(title(module).number()));
        return load(named, true);
    }

    /** With the lesson that has a class of one of these names, as in PollLoop or poll-loop, whatever it takes. */
    static List<Lesson> having(List<String> names) {
        return load(module -> names.stream().anyMatch(name -> has(module, name)), false);
    }

    /** For a list of exercises or examples. */
    static void sayWhichAreLeftOut() {
        having(List.of()).stream()
                .filter(lesson -> lesson.steps().isEmpty())
                .forEach(lesson -> Terminal.notice("Lesson %d is left out until this has worked: ./lab lesson %s --list"
                        .formatted(lesson.number(), lesson.name())));
    }

    private static List<Lesson> load(Predicate<LessonModule> needed, boolean whole) {
        var lessons = new ArrayList<Lesson>();
        for (var module : RunningBuild.lessons()) {
            try {
                if (whole && needed.test(module)) {
                    module.requireWhole();
                }
                lessons.add(module.isCompiled() || needed.test(module) ? lesson(module) : title(module));
            } catch (LinkageError | RuntimeException e) {
                if (needed.test(module)) {
                    throw e;
                }
                lessons.add(title(module));
            }
        }
        return lessons;
    }

    private static Lesson lesson(LessonModule module) {
        try {
            return (Lesson) module.mainClass().getMethod("lesson").invoke(null);
        } catch (InvocationTargetException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException e) {
            module.requireWhole();
            throw new LabException(
                    "Cannot load the lesson in " + module.folder().getFileName() + ": " + e,
                    "The main.class in its pom must have: public static Lesson lesson()");
        }
    }

    private static Lesson title(LessonModule module) {
        var words =
                DESCRIPTION.matcher(module.description()).results().findFirst().orElseThrow();
        int number = Integer.parseInt(requireNonNullElse(words.group(1), "-1"));
        var title = StringUtils.capitalize(words.group(2));
        return new Lesson(number, module.name(), title, List.of(), List.of(), List.of());
    }

    private static boolean has(LessonModule module, String name) {
        var file = name.replace("-", "") + ".java";
        try (var files = Files.walk(module.folder())) {
            return files.anyMatch(each -> file.equalsIgnoreCase(String.valueOf(each.getFileName())));
        } catch (IOException e) {
            throw ExceptionUtils.asRuntimeException(e);
        }
    }
}
