package kafkalab.workshop.exercise;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import kafkalab.client.cli.Shutdown;
import kafkalab.client.cli.Table;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ConnectionOptions;
import kafkalab.client.time.Await;
import kafkalab.course.LessonCluster;
import kafkalab.course.Report;
import kafkalab.course.exercise.Exercise;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Check an exercise by running it on a real broker. No name shows your progress.")
public final class CheckCommand implements Callable<Integer> {
    private static final Duration GLANCE = Duration.ofMillis(40);

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The exercise.")
    private @Nullable String name;

    @Option(names = "--list", description = "List the exercises, each with the path of your file.")
    private boolean list;

    @Option(names = "--watch", description = "Check again on each save, and move on after a pass.")
    private boolean watch;

    @Mixin
    private ConnectionOptions settings = new ConnectionOptions();

    private final List<Exercise> exercises;

    public CheckCommand(List<Exercise> exercises) {
        this.exercises = exercises;
    }

    @Override
    public Integer call() throws Exception {
        var book = new Workbook(exercises);
        if (list) {
            book.all()
                    .forEach(exercise ->
                            System.out.printf("%-18s %s%n", exercise.name(), book.shown(book.file(exercise))));
            return 0;
        } else if (name == null && (!watch || book.next().isEmpty())) {
            showProgress(book);
            return 0;
        }
        var exercise = name == null ? book.next().orElseThrow() : book.named(name);
        var venue = LessonCluster.of(settings.settings());
        Shutdown.onSignal(Thread.currentThread()::interrupt);
        if (watch) {
            watch(book, exercise, venue);
            return 0;
        }
        boolean passed = check(book, exercise, venue);
        if (passed) {
            showNext(book);
        }
        return passed ? 0 : 1;
    }

    private static void showProgress(Workbook book) {
        var table = new Table("", "exercise", "task");
        book.all()
                .forEach(exercise ->
                        table.row(book.isDone(exercise) ? "done" : "", exercise.name(), exercise.summary()));
        Terminal.say(table + "\n\n" + book.all().stream().filter(book::isDone).count() + " of "
                + book.all().size() + " done.");
        showNext(book);
    }

    private static void showNext(Workbook book) {
        Terminal.say(book.next()
                .map(next -> "Next: edit " + book.shown(book.file(next)) + ", then run: ./lab check " + next.name())
                .orElse("That was the last one of those that `./lab check` lists. Well done."));
    }

    private static boolean check(Workbook book, Exercise exercise, LessonCluster venue) throws Exception {
        Terminal.say("Checking " + book.shown(book.file(exercise)) + " on "
                + (venue.isPrivate() ? "a private broker" : venue.clientSettings()) + " ...");
        var fault = exercise.judge(book.file(exercise), venue);
        book.setDone(exercise, fault.isEmpty());
        if (fault.isEmpty()) {
            Terminal.say(Terminal.styled("32", Report.HOLDS + exercise.name() + " passes."));
            System.out.println(Terminal.wrap("Why: " + exercise.reasons(), ""));
            System.out.println("To compare your answer with ours: ./lab solution " + exercise.name());
        } else {
            Terminal.say(Terminal.styled("1;31", Report.FAILS + exercise.name()));
            fault.get()
                    .lines()
                    .map(Terminal::escaped)
                    .forEach(line -> Terminal.say(
                            line.length() < Terminal.WIDTH || line.startsWith(" ") ? line : Terminal.wrap(line, "  ")));
            Terminal.say("For a hint: ./lab hint " + exercise.name());
        }
        return fault.isEmpty();
    }

    /** It compares contents, because file events do not arrive on every file system. */
    private static void watch(Workbook book, Exercise first, LessonCluster venue) throws Exception {
        for (var current = Optional.of(first); current.isPresent(); System.out.println()) {
            var exercise = current.get();
            var checked = content(book, exercise);
            if (check(book, exercise, venue)) {
                current = book.all().stream()
                        .dropWhile(each -> !each.equals(exercise))
                        .filter(each -> !book.isDone(each))
                        .findFirst()
                        .or(book::next);
                continue;
            }
            Terminal.say("Save the file to check again. Ctrl-C stops.");
            // An editor may empty the file before it writes, so a change must hold for two looks.
            for (String before = "", now = content(book, exercise);
                    now.isEmpty() || now.equals(checked) || !now.equals(before);
                    now = content(book, exercise)) {
                before = now;
                Await.pause(GLANCE);
            }
        }
        showNext(book);
    }

    /**
     * Its file and any helpers, with the times of their last change, so that saving one unchanged counts too. Empty
     * while the file is missing or blank.
     */
    private static String content(Workbook book, Exercise exercise) {
        try {
            var content = new StringBuilder();
            for (var file : book.sources(exercise)) {
                content.append(Files.getLastModifiedTime(file)).append(Arrays.toString(Files.readAllBytes(file)));
            }
            return Files.size(book.file(exercise)) == 0 ? "" : content.toString();
        } catch (IOException | UncheckedIOException e) {
            return "";
        }
    }
}
