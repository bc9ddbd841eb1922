package kafkalab.workshop.why;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;
import kafkalab.client.cluster.PartitionProgress;

/** What is wrong with the group's commits themselves, whether it has members or not. */
record CommitFindings(GroupHistory watch, Clues clues, Cures cures) {
    List<Finding> all() {
        return Stream.of(heldByTransaction(), passedByRetention(), beyondTheEnd(), wentBack())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Finding> heldByTransaction() {
        var group = watch.group();
        var suspects = watch.trails(trail -> !group.isShare() && group.view().exists() && trail.isPendingAllAlong());
        var pending = Set.copyOf(clues.withPendingCommit(watch.topic().name(), group.name(), suspects));
        suspects.forEach(trail -> trail.notePending(pending.contains(trail)));
        boolean othersMove = watch.sawCommits();
        var held = suspects.stream()
                .filter(trail -> trail.isPendingAllAlong() && (trail.hasWaiting() || !othersMove))
                .toList();
        if (held.isEmpty()) {
            return Optional.empty();
        }
        var whose = watch.elapsed() < GroupHistory.ONE_COMMIT
                ? ""
                : clues.transactions(GroupHistory.BRIEF, clues.holdsOffsetsOf(group.name()));
        return Optional.of(Finding.trouble(
                        "An open transaction holds the group's offsets in " + Words.partitionsOf(held)
                                + ". No member can start there until it ends.",
                        "A producer has added them to a transaction, and has not finished it in " + watch.duration()
                                + "." + whose)
                .then("""
                        If that producer has died, start it again with the same transactional.id, which aborts the
                        transaction. Or wait for its transaction.timeout.ms. Nothing is lost either way.""")
                .after(GroupHistory.ONE_COMMIT));
    }

    private List<PartitionHistory> standing(PartitionProgress.Standing standing) {
        return watch.trails(trail -> trail.place().standing() == standing);
    }

    /** A member that is running resets its position by itself, and needs time to commit that. */
    private long ripeAt(PartitionProgress.Standing standing) {
        long since = watch.since(look ->
                look.groups().get(0).places(look.topic()).stream().anyMatch(place -> place.standing() == standing));
        return since + (watch.sawMembers() ? GroupHistory.ONE_COMMIT : GroupHistory.PLAIN);
    }

    private Optional<Finding> passedByRetention() {
        var passed = standing(PartitionProgress.Standing.PASSED_BY_RETENTION);
        if (passed.isEmpty()) {
            return Optional.empty();
        }
        long gone = passed.stream()
                .mapToLong(trail -> trail.now().first() - commit(trail))
                .sum();
        long left = passed.stream()
                .mapToLong(trail -> trail.now().end() - trail.now().first())
                .sum();
        var one = passed.get(0);
        return Optional.of(Finding.trouble(
                        "Retention has passed the group's commit in " + Words.partitionsOf(passed) + ".",
                        """
                        It has committed %d in partition %d, whose first offset is %d. A consumer that finds this resets
                        its position, by default to the end, and so also skips the %s still there.""".formatted(commit(one), one.number(), one.now().first(), Figures.count(left, "offset")))
                .then("""
                        Stop the group, and move it to the oldest records left in %s. That skips only the %s
                        already deleted, and repeats only what was handled and never committed. This shows the
                        move; with --execute in place of --dry-run, it makes it:""".formatted(Words.partitionsOf(passed), Figures.count(gone, "offset")), cures.dryRewind(passed))
                .after(ripeAt(PartitionProgress.Standing.PASSED_BY_RETENTION)));
    }

    private Optional<Finding> beyondTheEnd() {
        var beyond = standing(PartitionProgress.Standing.BEYOND_END);
        return beyond.stream()
                .findFirst()
                .map(one -> Finding.trouble(
                                "The group's commit is beyond the end in " + Words.partitionsOf(beyond) + ".",
                                """
                        It has committed %d in partition %d, whose end is %d. A consumer that starts now resets its
                        position. One that starts after the log has grown that far skips all before the commit.""".formatted(
                                        commit(one), one.number(), one.now().end()))
                        .oneOf(
                                List.of(
                                        "The offset is from another partition, topic or cluster. Look at what the program passes to its commit, and at any tool that copies offsets.",
                                        "The log was cut short, when a broker that was not in sync became its leader. The brokers' logs then speak of an unclean leader election."))
                        .then("Where to go on depends on which it is. Decide that before the log reaches the commit.")
                        .after(ripeAt(PartitionProgress.Standing.BEYOND_END)));
    }

    private Optional<Finding> wentBack() {
        var back = watch.trails(PartitionHistory::wentBack);
        return back.stream()
                .findFirst()
                .map(
                        one -> Finding.trouble(
                                        "The group's commit has gone backwards in " + Words.partitionsOf(back) + ".",
                                        "That was seen within " + watch.duration() + ".")
                                .oneOf(
                                        List.of(
                                                "Two consumers with this group.id call assign() for the same partition, and overwrite each other's commits. Then it happens all the time: ask again.",
                                                "A consumer called seek(), or someone has just reset the group's offsets. Then it happens once.")));
    }

    private static long commit(PartitionHistory trail) {
        return trail.place().commit().orElseThrow();
    }
}
