package kafkalab.launcher;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.List;
import java.util.ServiceLoader;

/** Loads a lesson that has libraries of its own, which no other lesson can see. */
public final class LessonLoader extends URLClassLoader {
    private static final String COMMON = System.getProperty("java.class.path");

    private final LessonModule lesson;

    LessonLoader(LessonModule lesson, List<Path> classes) {
        super(new URL[0]);
        this.lesson = lesson;
        add(classes);
    }

    /**
     * Gets ready to run the lesson that {@code code} belongs to. It fetches the lesson's libraries if this is their
     * first use, and shows them to the threads and the child processes that are started from now on.
     */
    public static void enter(Class<?> code) {
        if (code.getClassLoader() instanceof LessonLoader own) {
            var classPath = own.lesson.ownClassPath();
            own.add(classPath);
            Thread.currentThread().setContextClassLoader(own);
            System.setProperty("java.class.path", COMMON + File.pathSeparator + Javac.join(classPath));
            // DriverManager looks for drivers only once. Making one registers it.
            ServiceLoader.load(Driver.class, own).forEach(driver -> {});
        } else if (Thread.currentThread().getContextClassLoader() instanceof LessonLoader previous) {
            Thread.currentThread().setContextClassLoader(previous.getParent());
            System.setProperty("java.class.path", COMMON);
        }
    }

    void add(List<Path> classPath) {
        try {
            for (var entry : classPath) {
                addURL(entry.toUri().toURL());
            }
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The workshop may have a copy of the lesson, but that one cannot see the libraries. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean own = name.startsWith("kafkalab.")
                && findLoadedClass(name) == null
                && findResource(name.replace('.', '/') + ".class") != null;
        return own ? findClass(name) : super.loadClass(name, resolve);
    }
}
