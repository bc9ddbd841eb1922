package kafkalab.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import kafkalab.broker.TempFiles;
import kafkalab.course.command.Example;
import kafkalab.launcher.Javac;
import org.apache.commons.lang3.StringUtils;

/** An example as a reader takes it: its file and those that its header names, in a folder of their own. */
final class CopiedExample {
    private static final Pattern TO_COPY = Pattern.compile("Copy (.*?) with it");
    private static final Pattern FILE = Pattern.compile("\\{@link (\\w+)}|(\\w+\\.properties)");

    private final Path folder = TempFiles.folder("copied");
    private final List<Path> classPath =
            new ArrayList<>(List.of(folder, jarOf("org.apache.kafka.clients.admin.Admin"), jarOf("org.slf4j.Logger")));
    private final List<Path> sources = new ArrayList<>();
    private final String mainClass;
    private boolean hasHelpers;

    CopiedExample(Example example) throws IOException {
        mainClass = example.type().getPackageName() + "." + example.name();
        var source = Path.of("src/main/java", mainClass.replace('.', '/') + ".java");
        sources.add(copy(source));
        var header = StringUtils.substringBetween(Files.readString(source), "/**", "*/")
                .replaceAll("\\s*\n \\*", "");
        var sentence = TO_COPY.matcher(header);
        for (var file = FILE.matcher(sentence.find() ? sentence.group(1) : ""); file.find(); hasHelpers = true) {
            if (file.group(1) == null) {
                copy(Path.of("src/main/resources", file.group(2)));
            } else {
                sources.add(copy(source.resolveSibling(file.group(1) + ".java")));
            }
        }
        if (header.contains("sqlite-jdbc")) {
            classPath.add(jarOf("org.sqlite.JDBC"));
        }
    }

    private Path copy(Path file) throws IOException {
        return Files.copy(file, folder.resolve(file.getFileName()));
    }

    private static Path jarOf(String className) {
        try {
            return Path.of(Class.forName(className)
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One that needs no helper runs straight from its source. */
    Run start(String address) throws IOException {
        if (hasHelpers) {
            assertThat(Javac.compile(sources, classPath, folder)).isEmpty();
        }
        var path = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
        var program = hasHelpers ? mainClass : sources.get(0).getFileName().toString();
        return new Run(Run.java(List.of("-cp", path, program, address)).directory(folder.toFile()));
    }
}
