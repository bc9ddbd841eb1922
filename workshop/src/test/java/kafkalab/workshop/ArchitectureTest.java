package kafkalab.workshop;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import kafkalab.launcher.RunningBuild;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses LAB = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("kafkalab");

    /** The packages of the lessons, such as commit. */
    static List<String> lessons() {
        return RunningBuild.lessons().stream()
                .map(lesson -> lesson.mainClassName().split("\\.")[1])
                .toList();
    }

    /** From the bottom up. Packages on one line may not see each other. */
    private static final List<String> LAYERS = List.of(
            "launcher client",
            "broker",
            "crash",
            "course tools",
            "testing producer",
            String.join(" ", lessons()),
            "workshop");

    /** It stands among the examples, and lists the steps that use them. */
    private static final DescribedPredicate<JavaClass> LESSON = DescribedPredicate.describe(
            "a lesson's main class", type -> type.getName().matches("kafkalab\\.\\w+\\.\\w+Lesson"));

    private static String module(JavaClass type) {
        return type.getPackageName().split("\\.")[1];
    }

    private static int layer(JavaClass type) {
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> List.of(LAYERS.get(layer).split(" ")).contains(module(type)))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void importsRunDownwardsAndNoLessonImportsAnother() {
        var imports = LAB.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("kafkalab."))
                .filter(use -> !module(use.getOriginClass()).equals(module(use.getTargetClass())));
        assertThat(imports).isNotEmpty().allMatch(use -> layer(use.getOriginClass()) > layer(use.getTargetClass()));
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("kafkalab.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(LESSON, alwaysTrue())
                .check(LAB);
    }

    /** Lessons 0 to 6. The later ones are about libraries. */
    static List<String> lessonsOnThePlainClient() {
        return lessons().subList(0, 7);
    }

    @ParameterizedTest
    @MethodSource("lessonsOnThePlainClient")
    void examplesNeedOnlyTheJdkKafkaClientsAndSlf4j(String lesson) {
        classes()
                .that()
                .resideInAPackage("kafkalab." + lesson)
                .and(not(LESSON))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "kafkalab." + lesson,
                        "java..",
                        "org.apache.kafka.clients..",
                        "org.apache.kafka.common..",
                        "org.slf4j")
                .andShould()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackage("..internals..")
                .check(LAB);
    }

    @Test
    void theConsoleToolsNeedNoBrokerAndNoneOfKafkasInternals() {
        noClasses()
                .that()
                .resideInAPackage("kafkalab.tools..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("kafkalab.broker..", "kafkalab.crash..", "..internals..")
                .check(LAB);
    }

    @Test
    void onlyTheBrokerModuleStartsAServer() {
        noClasses()
                .that()
                .resideOutsideOfPackage("kafkalab.broker..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("kafka.server..")
                .check(LAB);
    }
}
