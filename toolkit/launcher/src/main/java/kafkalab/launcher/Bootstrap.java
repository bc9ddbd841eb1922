package kafkalab.launcher;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.tools.ToolProvider;

/**
 * Compiles the rest of the launcher whenever its text has changed, and runs {@code Build}. The scripts compile
 * this one file once, into {@code .lab/bootstrap-1}: after a change here, raise that number in both.
 */
public final class Bootstrap {
    private Bootstrap() {}

    public static void main(String[] args) throws Exception {
        var home = Path.of(args[0]).normalize();
        var sources = new ArrayList<String>();
        var text = new ByteArrayOutputStream();
        try (var files = Files.list(home.resolve("toolkit/launcher/src/main/java/kafkalab/launcher"))) {
            for (var file : files.sorted().toList()) {
                if (String.valueOf(file.getFileName()).matches("\\w+\\.java")) {
                    sources.add(file.toString());
                    text.write(Files.readAllBytes(file));
                }
            }
        }
        var classes = home.resolve(".lab/launcher-" + UUID.nameUUIDFromBytes(text.toByteArray()));
        if (!Files.isDirectory(classes)) {
            var unfinished = Files.createDirectory(classes.resolveSibling("launcher-" + UUID.randomUUID()));
            var options = new ArrayList<>(List.of("-d", unfinished.toString(), "-encoding", "UTF-8", "-proc:none"));
            options.addAll(List.of("-Xlint:none", "-source", "17", "-target", "17", "-XDstringConcat=inline"));
            options.addAll(sources);
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(String[]::new)) != 0) {
                System.err.println("lab: the launcher does not compile.");
                System.exit(1);
            }
            try {
                Files.move(unfinished, classes);
            } catch (FileSystemException e) {
                if (!Files.isDirectory(classes)) { // Otherwise another terminal was quicker.
                    throw e;
                }
            }
        }
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            var build = loader.loadClass("kafkalab.launcher.Build");
            build.getMethod("main", String[].class).invoke(null, (Object) args);
        }
    }
}
