package kafkalab.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    private static final String OUTPUT = "<!-- output: basic resume -->\n```text\ntook 5 ms\n\n[ok] It resumed.\n```\n";
    private static final String CODE =
            "<!-- code: A.java from \"if\" to \"b();\" -->\n```java\nif (a) {\n    b();\n}\n```\n";

    @TempDir
    Path folder;

    private Page page(String text, boolean refresh) throws IOException {
        return new Page(Files.writeString(folder.resolve("page.md"), text), refresh);
    }

    @Test
    void figuresMayDifferButVerdictsMayNot() throws IOException {
        var page = page(OUTPUT, false);
        assertThat(page.checkOutput("basic resume", "\ntook 9 ms\n\n[ok] It resumed.\n\nWhy.\n"))
                .isEqualTo(1);
        assertThatThrownBy(() -> page.checkOutput("basic resume", "[ok] It started over.\n"))
                .hasMessageContaining("drifted");
    }

    @Test
    void codeMustMatchItsSource() throws IOException {
        var page = page(CODE, false);
        assertThat(page.check("code", name -> Optional.of("x\n  if (a) {\n      b();\n  }\n  y\n")))
                .isEqualTo(1);
        assertThatThrownBy(() -> page.check("code", name -> Optional.of("if (c) {\n    b();\n}")))
                .hasMessageContaining("drifted");
        assertThatThrownBy(() -> page.check("code", name -> Optional.of("other")))
                .hasMessageContaining("is gone");
    }

    @Test
    void aRefreshRewritesOnlyTheBlock() throws IOException {
        page("Before\n" + OUTPUT + CODE, true).checkOutput("basic resume", "\ntook 9 ms\n\n[ok] It resumed.\n\nWhy.\n");
        assertThat(folder.resolve("page.md")).hasContent("Before\n" + OUTPUT.replace("5 ms", "9 ms") + CODE);
    }
}
