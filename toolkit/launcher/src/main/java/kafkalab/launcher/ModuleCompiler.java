package kafkalab.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compiles a module against what its pom declares, unless the cache has it. */
final class ModuleCompiler {
    /** Among the classes of a module that has mistakes: the compiler's report. */
    static final String MISTAKES = "mistakes.txt";

    private final Modules modules;
    private final Cache cache;
    private final Javac javac;
    private final Map<Pom, Path> compiled = new HashMap<>();

    ModuleCompiler(Modules modules, Cache cache, Javac javac) {
        this.javac = javac;
        this.modules = modules;
        this.cache = cache;
    }

    Path classes(Pom module, Libraries libraries) throws IOException, InterruptedException {
        var classes = compiled.get(module);
        if (classes == null) {
            var classPath = new ArrayList<>(libraries.jars(module, "compile"));
            for (var upstream : modules.withUpstream(module, modules::isCompiledAgainst)) {
                if (!upstream.equals(module)) {
                    classPath.add(classes(upstream, libraries));
                }
            }
            classes = compile(module, classPath);
            compiled.put(module, classes);
        }
        return classes;
    }

    private Path compile(Pom module, List<Path> classPath) throws IOException, InterruptedException {
        var main = module.folder().resolve("src/main");
        var sources = read(main.resolve("java"), ".java");
        var resources = read(main.resolve("resources"), "");
        // No absolute paths, so that moving the lab costs no new compilation.
        var inputs = new StringBuilder(Runtime.version().feature() + " ");
        classPath.forEach(entry -> inputs.append(entry.getFileName()));
        for (var kind : List.of(sources, resources)) {
            kind.forEach((file, bytes) -> inputs.append(main.relativize(file)).append(new String(bytes, ISO_8859_1)));
        }
        return cache.get(Cache.name(module.id(), inputs.toString()), classes -> {
            System.err.println("lab: compiling " + module.id());
            var files = List.copyOf(sources.keySet());
            var errors = files.isEmpty() ? Optional.<String>empty() : javac.run(files, classPath, classes);
            if (errors.isPresent()) {
                // A mistake in a module below may be the cause of these.
                var report = (mistakesIn(classPath) + "\n" + module.id() + " does not compile.\n"
                                + errors.get().replace(modules.root.folder() + File.separator, ""))
                        .strip();
                Files.writeString(classes.resolve(MISTAKES), report);
                Stubs.compile(files, classPath, classes, report);
            }
            for (var resource : resources.entrySet()) {
                var copy = classes.resolve(main.resolve("resources").relativize(resource.getKey()));
                Files.createDirectories(copy.resolve("..").normalize());
                Files.write(copy, resource.getValue());
            }
        });
    }

    /** The compiler's report on the first of these folders that has mistakes, or nothing. */
    static String mistakesIn(List<Path> classPath) {
        for (var entry : classPath) {
            if (Files.exists(entry.resolve(MISTAKES))) {
                try {
                    return Files.readString(entry.resolve(MISTAKES));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return "";
    }

    /** Leaves out hidden files, which is where editors keep their locks and swap files. */
    private static Map<Path, byte[]> read(Path folder, String ending) throws IOException {
        var contents = new TreeMap<Path, byte[]>();
        for (var entry : Cache.list(folder, "[!.]*")) {
            if (Files.isDirectory(entry)) {
                contents.putAll(read(entry, ending));
            } else if (entry.toString().endsWith(ending)) {
                contents.put(entry, Files.readAllBytes(entry));
            }
        }
        return contents;
    }
}
