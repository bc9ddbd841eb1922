package kafkalab.client.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that someone meant to type. */
public final class NearestName {
    private NearestName() {}

    /** A name that is a few keystrokes away, or else one that contains what was typed. */
    public static Optional<String> to(String typed, Collection<String> known) {
        return within(Math.max(2, typed.length() / 3), typed, known)
                .or(() -> known.stream()
                        .filter(name -> typed.length() > 2 && plain(name).contains(plain(typed)))
                        .min(Comparator.comparing(String::length)));
    }

    public static Optional<String> within(int edits, String typed, Collection<String> known) {
        var distance = new LevenshteinDistance(edits);
        return known.stream()
                .sorted()
                .filter(name -> distance.apply(plain(typed), plain(name)) >= 0)
                .min(Comparator.comparing(name -> distance.apply(plain(typed), plain(name))));
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "");
    }
}
