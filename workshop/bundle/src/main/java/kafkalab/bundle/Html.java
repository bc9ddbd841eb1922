package kafkalab.bundle;

import java.util.List;
import org.apache.commons.text.StringEscapeUtils;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** A Markdown page as HTML that needs no network. */
final class Html {
    private Html() {}

    /** {@code up} leads from the page's folder to the bundle's root. */
    static String of(String markdown, String up) {
        var extensions = List.of(TablesExtension.create(), HeadingAnchorExtension.create());
        var body = HtmlRenderer.builder()
                .extensions(extensions)
                .build()
                .render(Parser.builder().extensions(extensions).build().parse(markdown))
                .replaceAll("(href=\"(?!https?:)[^\"#]*)\\.md", "$1.html")
                .replaceAll(
                        "(?s)<pre><code class=\"language-mermaid\">(.*?)</code></pre>",
                        "<pre class=\"mermaid\">$1</pre>");
        var title = StringEscapeUtils.escapeHtml4(
                markdown.lines().findFirst().orElse("").replaceFirst("^# ", ""));
        return "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n"
                + "<title>" + title + "</title><link rel=\"stylesheet\" href=\"" + up + "docs/pages.css\">\n"
                + "<nav><a href=\"" + up + "README.html\">Kafka Consumer Lab</a></nav>\n" + body
                + (body.contains("class=\"mermaid\"") ? "<script src=\"" + up + "docs/mermaid.js\"></script>\n" : "");
    }
}
