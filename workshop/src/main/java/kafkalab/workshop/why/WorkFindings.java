package kafkalab.workshop.why;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;

/** How the work is getting on, in a group whose consumers are there. */
record WorkFindings(GroupHistory watch, Cures cures) {
    /** From the worst to the best. */
    private enum Trend {
        STUCK,
        FALLING_BEHIND,
        LEVEL,
        UNCLEAR,
        CATCHING_UP
    }

    private record Backlog(List<PartitionHistory> trails, Rates rates) {
        Backlog plus(Backlog other) {
            var both = Stream.concat(trails.stream(), other.trails.stream())
                    .sorted(Comparator.comparing(PartitionHistory::number));
            return new Backlog(both.toList(), rates.plus(other.rates));
        }
    }

    /**
     * Each owner's partitions are judged together, because a consumer with a backlog works through one
     * partition's fetch before it turns to the next.
     */
    List<Finding> all() {
        boolean nothingMoves = !watch.sawCommits();
        Predicate<PartitionHistory> isBehind = trail -> !trail.keepsUp() || (nothingMoves && trail.hasWaiting());
        var byTrend = new EnumMap<Trend, Backlog>(Trend.class);
        for (var backlog : backlogs(isBehind)) {
            byTrend.merge(trend(backlog.rates()), backlog, Backlog::plus);
        }
        for (var backlog : smallBacklogs()) {
            if (backlog.rates().exact() && trend(backlog.rates()) == Trend.FALLING_BEHIND) {
                byTrend.merge(Trend.FALLING_BEHIND, backlog, Backlog::plus);
            }
        }
        return byTrend.entrySet().stream()
                .map(each -> finding(each.getKey(), each.getValue()))
                .toList();
    }

    /** A lag of a few seconds is healthy, unless it grows. */
    private List<Backlog> smallBacklogs() {
        return backlogs(trail -> trail.keepsUp() && trail.trailsTheEnd());
    }

    private List<Backlog> backlogs(Predicate<PartitionHistory> wanted) {
        boolean hasMembers = !watch.group().view().members().isEmpty();
        var trails = watch.trails(wanted);
        if (watch.group().isShare()) { // Its members take records from all partitions in turn.
            return trails.isEmpty() ? List.of() : List.of(new Backlog(trails, Rates.of(watch.trails())));
        }
        return trails.stream()
                .filter(trail -> !(hasMembers && trail.place().owners().isEmpty()))
                .collect(groupingBy(trail -> trail.place().owners()))
                .values()
                .stream()
                .map(ofOneOwner -> new Backlog(ofOneOwner, Rates.of(ofOneOwner)))
                .toList();
    }

    private Trend trend(Rates rates) {
        boolean stoppedMeanwhile = rates.moves() >= 3 && watch.elapsed() - rates.lastMove() > GroupHistory.ONE_COMMIT;
        double margin = rates.exact() ? 1.1 : 3;
        if (rates.moves() == 0 || stoppedMeanwhile) {
            return Trend.STUCK;
        } else if (rates.arriving() > margin * rates.committed()) {
            return Trend.FALLING_BEHIND;
        } else if (rates.committed() > margin * rates.arriving()) {
            return Trend.CATCHING_UP;
        }
        return rates.exact() ? Trend.LEVEL : Trend.UNCLEAR;
    }

    private Finding finding(Trend trend, Backlog backlog) {
        var trails = backlog.trails();
        var rates = backlog.rates();
        var where = Words.partitionsOf(trails);
        long lag = trails.stream()
                .mapToLong(trail -> trail.now().end() - trail.now().done())
                .sum();
        var owners = Words.ownersOf(trails);
        var unmoved = trails.stream().filter(trail -> trail.moves().isEmpty()).toList();
        var evidence = Figures.count(lag, "offset") + (lag == 1 ? " waits in " : " wait in ") + where
                + (owners.isEmpty() ? "" : ", read by " + owners) + ". " + rates;
        var inTurn = unmoved.isEmpty()
                ? ""
                : " The commit has not moved in " + Words.partitionsOf(unmoved)
                        + ", whose turn may not have come: ask again later.";
        var moreCapacity = "Make the handler faster, or add members"
                + (watch.group().isShare() ? "." : ", up to one for each partition.");
        boolean plain = rates.exact()
                && rates.moves() >= 3
                && unmoved.isEmpty()
                && Math.max(rates.arriving(), rates.committed()) > 2 * Math.min(rates.arriving(), rates.committed());

        var finding = switch (trend) {
            case STUCK -> stuck(backlog, evidence);
            case FALLING_BEHIND ->
                Finding.trouble("The group is falling behind.", evidence + inTurn)
                        .then(moreCapacity);
            case LEVEL ->
                Finding.trouble("The group keeps pace, but does not catch up.", evidence + inTurn)
                        .then(moreCapacity);
            case UNCLEAR ->
                Finding.trouble("The group has a backlog, and commits too seldom to tell whether it shrinks.", evidence)
                        .then("Ask again in a minute, and compare the lag.");
            case CATCHING_UP ->
                Finding.fine("The group is at work on a backlog, and is catching up.", evidence + inTurn);
        };
        return finding.after(plain && trend != Trend.STUCK ? GroupHistory.BRIEF : GroupHistory.LIMIT);
    }

    private Finding stuck(Backlog backlog, String evidence) {
        var trails = backlog.trails();
        var one = trails.get(0);
        long quiet = watch.elapsed()
                - Math.max(
                        Math.max(backlog.rates().lastMove(), watch.unchangedSince()),
                        trails.stream()
                                .mapToLong(PartitionHistory::waitingSince)
                                .min()
                                .orElse(0));
        var commit = one.place().commit().isEmpty()
                ? "Partition " + one.number() + " has no commit yet, and got none in "
                : "In partition " + one.number() + " the commit stayed at "
                        + one.now().from() + " for ";
        var symptom = quiet < GroupHistory.ONE_COMMIT
                ? "It is too early to tell whether " + Words.partitionsOf(trails) + " will move. Ask again."
                : "The group is stuck in " + Words.partitionsOf(trails)
                        + ": records are waiting, and nothing is committed.";
        return Finding.trouble(symptom, commit + Figures.seconds(quiet) + ". " + evidence)
                .oneOf(watch.group().isShare() ? shareCandidates(trails) : candidates(trails))
                .then(
                        "Read that consumer's log, and look at the first record that waits:",
                        cures.peek(one.number(), one.reached()));
    }

    private List<String> candidates(List<PartitionHistory> trails) {
        var candidates = new ArrayList<String>();
        candidates.add(
                "The consumer hangs, or fails again and again on one record. Its log, or a thread dump, shows which.");
        candidates.add("""
                It is at work, and commits less often than this: its batch is slow, or it has a timer, such as the 30 s
                of Kafka Streams. Then the commit moves if you ask again. A batch that outlasts max.poll.interval.ms
                gets its member evicted, and is never committed.""");
        if (watch.group().view().members().isEmpty()) {
            candidates.add("No consumer names that partition in its assign().");
        } else {
            candidates.add(Candidates.KILLED);
        }
        var owners = trails.stream().map(trail -> trail.place().owners()).toList();
        if (!watch.trails(trail -> owners.contains(trail.place().owners())
                        && !trails.contains(trail)
                        && !trail.moves().isEmpty())
                .isEmpty()) {
            candidates.add(
                    "It had other partitions to finish first, where its commits did move. Then this one moves if you ask again.");
        }
        if (watch.group().topicsRead().size() > 1) {
            candidates.add("It is busy with a backlog in another of its topics. Ask about those too.");
        }
        if (trails.stream().anyMatch(trail -> trail.place().commit().isEmpty())) {
            candidates.addAll(List.of(Candidates.STARTED_AT_THE_END, Candidates.OFFSETS_ELSEWHERE));
        }
        if (trails.stream()
                .anyMatch(trail ->
                        trail.couldNotPeek() && trail.now().end() - trail.now().from() <= 2)) {
            candidates.add(Candidates.ONLY_MARKERS);
        }
        return candidates;
    }

    private static List<String> shareCandidates(List<PartitionHistory> trails) {
        var candidates = new ArrayList<>(List.of(
                "A member holds the oldest record, and hangs or is slow with it. Unless it renews the lock, the record goes to another after 30 s by default.",
                Candidates.KILLED));
        if (trails.stream().anyMatch(trail -> trail.place().commit().isEmpty())) {
            candidates.add(
                    "The share group started at the end, unless its config share.auto.offset.reset says otherwise. Then it gets a record that you send now.");
        }
        return candidates;
    }

    /** For when nothing else was found. */
    Finding healthy() {
        boolean measured =
                smallBacklogs().stream().allMatch(backlog -> backlog.rates().exact());
        return verdict().after(measured ? GroupHistory.PLAIN : GroupHistory.LIMIT);
    }

    private Finding verdict() {
        var markers = watch.trails(PartitionHistory::lagsByMarkers);
        var evidence = watch.sawCommits()
                ? "Its commits move, and have passed all that was there when the watch began."
                : "No record is waiting.";
        if (!markers.isEmpty()) {
            evidence += " The lag in " + Words.partitionsOf(markers)
                    + " is no record: it is a transaction's marker, or aborted records, which a read_committed consumer never gets.";
        }
        if (watch.group().view().members().isEmpty()) {
            return Finding.fine(
                    "The group is healthy. Its consumer runs without membership, as one that calls assign() does.",
                    evidence);
        }
        var subject = watch.group().isShare() ? "The share group" : "The group";
        return watch.sawCommits()
                ? Finding.fine(subject + " is healthy, and keeps up.", evidence)
                : Finding.fine(
                        subject
                                + " is healthy. It has read everything, or started at the end, and waits for new records.",
                        evidence
                                + " A member that was killed in the last 45 s would look the same until a record comes.");
    }
}
