package kafkalab.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The third-party jars, as Maven resolves them from the poms. */
final class Libraries {
    private Libraries() {}

    static List<Path> fetch(Path home, Cache cache) throws IOException, InterruptedException {
        if (Files.notExists(home.resolve("pom.xml"))) { // The offline bundle brings them.
            return Cache.list(home.resolve("lib"), "*.jar");
        }
        var poms = new ArrayList<>(List.of(home.resolve("pom.xml")));
        Cache.list(home, "{producer-*,consumer-*,workshop}").forEach(module -> poms.add(module.resolve("pom.xml")));
        Cache.list(home.resolve("toolkit"), "*").forEach(module -> poms.add(module.resolve("pom.xml")));
        poms.removeIf(pom -> !Files.exists(pom));
        return Cache.list(cache.get("libraries", "", poms, folder -> runMaven(home, folder)), "*.jar");
    }

    private static void runMaven(Path home, Path folder) throws IOException, InterruptedException {
        System.err.println("lab: running Maven to get the libraries (once; with downloads it can take minutes)");
        var log = folder.resolve("maven.log");
        var maven = new ProcessBuilder(
                        File.separatorChar == '\\' ? "mvn.cmd" : "mvn",
                        "--batch-mode",
                        "--quiet",
                        "--projects=workshop",
                        "--also-make",
                        "-Dmaven.main.skip",
                        "-Dmaven.resources.skip",
                        "-Dlab.libraries=" + Path.of("..").resolve(home.relativize(folder)),
                        "compile")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        int exitCode;
        try {
            exitCode = maven.start().waitFor();
        } catch (IOException e) {
            throw new IOException("there is no mvn in your PATH. Install Maven 3.8.7 or newer.", e);
        }
        if (exitCode != 0) {
            Files.copy(log, System.err);
            throw new IOException("Maven could not get the libraries. Check the network, and any pom you changed.");
        }
    }
}
