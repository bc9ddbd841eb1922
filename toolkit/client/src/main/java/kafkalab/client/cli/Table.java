package kafkalab.client.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columns of text. Numbers are aligned to the right. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        rows.add(List.of(headings));
    }

    public Table row(@Nullable Object... cells) {
        rows.add(Stream.of(cells)
                .map(cell -> Terminal.escaped(String.valueOf(cell)))
                .toList());
        return this;
    }

    @Override
    public String toString() {
        var lines = Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
        for (int column = 0; column < rows.get(0).size(); column++) {
            int index = column;
            var cells = new ArrayList<>(rows.stream().map(row -> row.get(index)).toList());
            boolean numbers = cells.stream().skip(1).allMatch(cell -> cell.matches("-|-?[\\d,.]+( m?s|x)?"));
            int width = cells.stream().mapToInt(String::length).max().orElse(0);
            cells.add(1, "-".repeat(width));
            for (int line = 0; line < cells.size(); line++) {
                var padding = " ".repeat(width - cells.get(line).length());
                lines.get(line)
                        .append(numbers ? padding + cells.get(line) : cells.get(line) + padding)
                        .append("  ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).collect(joining("\n"));
    }
}
