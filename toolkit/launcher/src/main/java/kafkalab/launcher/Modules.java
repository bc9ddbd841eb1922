package kafkalab.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kafkalab.launcher.Pom.Dependency;

/** The modules that the root pom lists, and what each stands on. */
public final class Modules {
    final Pom root;
    final Pom workshop;
    private final List<Pom> all = new ArrayList<>();
    private final Set<Pom> shared;

    public Modules(Path home) throws IOException {
        root = Pom.read(home);
        for (var folder : root.modules()) {
            all.add(Pom.read(home.resolve(folder)));
        }
        for (var module : all) {
            for (var dependency : module.dependencies()) {
                if (dependency.isModule() && named(dependency.id()).isEmpty()) {
                    throw new IOException(module.id() + " needs " + dependency.id()
                            + ", which is not among the <modules> of pom.xml.");
                }
            }
        }
        workshop = named("workshop").get(0);
        shared = withUpstream(workshop, dependency -> !isOptional(dependency));
    }

    /** The root's first. */
    public List<Pom> poms() {
        return Stream.concat(Stream.of(root), all.stream()).toList();
    }

    List<Pom> lessons() {
        return all.stream().filter(Pom::isLesson).toList();
    }

    /** What every command has on its class path: the shared modules, and the lessons that compile against those. */
    Set<Pom> common() {
        var common = new LinkedHashSet<>(shared);
        lessons().stream()
                .filter(lesson -> own(lesson).stream().allMatch(Dependency::isRuntimeOnly))
                .forEach(common::add);
        return common;
    }

    /** What a lesson declares and no shared module does. It is fetched when the lesson first runs. */
    List<Dependency> own(Pom lesson) {
        return lesson.dependencies().stream()
                .filter(wanted -> shared.stream()
                        .flatMap(module -> module.dependencies().stream())
                        .noneMatch(declared -> declared.name().equals(wanted.name())))
                .toList();
    }

    /** Whether it is a lesson that no other lesson stands on. Its libraries are not the workshop's. */
    boolean isOptional(Dependency dependency) {
        return dependency.isModule()
                && named(dependency.id()).get(0).isLesson()
                && lessons().stream()
                        .flatMap(lesson -> lesson.dependencies().stream())
                        .noneMatch(other -> other.name().equals(dependency.name()));
    }

    /** The workshop can import only those lessons that every command has. */
    boolean isCompiledAgainst(Dependency module) {
        return !module.isRuntimeOnly() && (!isOptional(module) || common().containsAll(named(module.id())));
    }

    /** The modules that are reached through such dependencies, and last the module itself. */
    Set<Pom> withUpstream(Pom module, Predicate<Dependency> followed) {
        var reached = new LinkedHashSet<Pom>();
        visit(module, followed, new ArrayList<>(), reached);
        return reached;
    }

    /** A circle ends here, and Maven then reports it. */
    private void visit(Pom module, Predicate<Dependency> followed, List<Pom> seen, Collection<Pom> reached) {
        if (!seen.contains(module)) {
            seen.add(module);
            module.dependencies().stream()
                    .filter(Dependency::isModule)
                    .filter(followed)
                    .forEach(dependency -> visit(named(dependency.id()).get(0), followed, seen, reached));
            reached.add(module);
        }
    }

    private List<Pom> named(String id) {
        return all.stream().filter(module -> module.id().equals(id)).toList();
    }
}
