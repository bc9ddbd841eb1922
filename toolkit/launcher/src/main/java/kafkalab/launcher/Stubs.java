package kafkalab.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a module in spite of its mistakes, so that they stop only what needs them. In a file with a mistake,
 * every method throws a {@link LinkageError} with the compiler's report. A declaration that is itself wrong is left
 * out, which may make stubs of its users in the next round.
 */
final class Stubs {
    /** A constant in a class file holds 65,535 bytes. */
    private static final int LONGEST_REPORT = 8000;

    private static final class Source extends SimpleJavaFileObject {
        String text;
        boolean isStub;

        Source(Path file) throws IOException {
            super(file.toUri(), JavaFileObject.Kind.SOURCE);
            text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private record Edit(long from, long to, String text) {}

    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final List<Edit> edits = new ArrayList<>();

    private Stubs(Source source) throws IOException {
        var task = task(List.of(source), List.of("-proc:none"), new DiagnosticCollector<>());
        unit = task.parse().iterator().next();
        positions = Trees.instance(task).getSourcePositions();
    }

    static void compile(List<Path> files, List<Path> classPath, Path classes, String report) throws IOException {
        var sources = new ArrayList<Source>();
        for (var file : files) {
            sources.add(new Source(file));
        }
        var thrown = "throw new java.lang.LinkageError(" + literal(report) + ");";
        while (!sources.isEmpty()) {
            var diagnostics = new DiagnosticCollector<JavaFileObject>();
            if (task(sources, Javac.options(classPath, classes), diagnostics).call()) {
                return;
            }
            boolean blamed = false;
            for (var source : List.copyOf(sources)) {
                var errors = diagnostics.getDiagnostics().stream()
                        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR && source.equals(each.getSource()))
                        .map(Diagnostic::getPosition)
                        .toList();
                blamed |= !errors.isEmpty();
                if (!errors.isEmpty() && !reduce(source, errors, thrown)) {
                    sources.remove(source);
                }
            }
            if (!blamed) {
                throw new IOException(report);
            }
        }
    }

    /** Returns false if there is nothing more to take out, short of the whole file. */
    private static boolean reduce(Source source, List<Long> errors, String thrown) throws IOException {
        var stubs = new Stubs(source);
        if (source.isStub) {
            stubs.leaveOut(stubs.unit.getImports(), errors);
            stubs.leaveOut(stubs.unit.getTypeDecls(), errors);
        } else {
            stubs.replaceBodies(stubs.unit.getTypeDecls(), thrown);
        }
        var text = new StringBuilder(source.text);
        stubs.edits.stream()
                .filter(edit -> 0 <= edit.from && edit.from < edit.to)
                .sorted(Comparator.comparing(Edit::from).reversed())
                .forEach(edit -> text.replace((int) Math.min(edit.from, text.length()), (int) edit.to, edit.text));
        boolean reduced = !source.isStub || text.length() < source.text.length();
        source.isStub = true;
        source.text = text.toString();
        return reduced;
    }

    private void replaceBodies(List<? extends Tree> members, String thrown) {
        for (var member : members) {
            if (member instanceof ClassTree type) {
                replaceBodies(type.getMembers(), thrown);
            } else if (member instanceof MethodTree method && method.getBody() != null) {
                edit(method.getBody(), "{" + constructorCall(method.getBody()) + thrown + "}");
            }
        }
    }

    private static String constructorCall(BlockTree body) {
        return body.getStatements().stream()
                .map(Tree::toString)
                .filter(statement -> statement.startsWith("super(") || statement.startsWith("this("))
                .findFirst()
                .orElse("");
    }

    private void leaveOut(List<? extends Tree> declarations, List<Long> errors) {
        for (var declaration : declarations) {
            if (errors.stream().anyMatch(error -> holds(declaration, error))) {
                int before = edits.size();
                if (declaration instanceof ClassTree type) {
                    leaveOut(type.getMembers(), errors);
                }
                if (edits.size() == before) {
                    edit(declaration, "");
                }
            }
        }
    }

    private boolean holds(Tree tree, long position) {
        return positions.getStartPosition(unit, tree) <= position && position <= positions.getEndPosition(unit, tree);
    }

    private void edit(Tree tree, String text) {
        edits.add(new Edit(positions.getStartPosition(unit, tree), positions.getEndPosition(unit, tree), text));
    }

    private static String literal(String report) {
        var shown = report.substring(0, Math.min(report.length(), LONGEST_REPORT));
        return Jvm.quoted(shown).replace("\r", "").replace("\n", "\\n");
    }

    private static JavacTask task(
            List<Source> sources, List<String> options, DiagnosticCollector<JavaFileObject> diagnostics) {
        return (JavacTask)
                ToolProvider.getSystemJavaCompiler().getTask(null, null, diagnostics, options, null, sources);
    }
}
