package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kafkalab.client.cli.Figures;
import kafkalab.client.cluster.GroupChanges;
import kafkalab.client.cluster.GroupView;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;

/** What is wrong with who is in the group, and with how they share the partitions. */
record MemberFindings(GroupHistory watch, Clues clues, Cures cures) {
    private GroupView view() {
        return watch.group().view();
    }

    /** With one of these, the group's commits say nothing about how well it works. */
    Optional<Finding> unsettled() {
        return comeAndGo().or(this::rebalancing).or(this::nobodyThere).or(this::otherTopic);
    }

    /** These can stand beside other findings. */
    Optional<Finding> sharing() {
        return view().members().isEmpty() ? Optional.empty() : unowned().or(this::idle);
    }

    private Optional<Finding> comeAndGo() {
        var left = watch.members(GroupChanges.Kind.LEFT);
        var joined = watch.members(GroupChanges.Kind.JOINED);
        boolean again = left.size() >= 2 && !joined.isEmpty();
        boolean inVain =
                !left.isEmpty() && (!watch.sawCommits() || view().members().isEmpty());
        if (watch.trails(trail -> !trail.keepsUp()).isEmpty() || !(again || inVain)) {
            return Optional.empty();
        }
        return Optional.of(Finding.trouble(
                        "Members leave the group, and the work is not getting done.",
                        "In %s it had %s and %s, and %s. Those who left: %s."
                                .formatted(
                                        watch.duration(),
                                        Figures.count(left.size(), "departure"),
                                        Figures.count(joined.size(), "arrival"),
                                        watch.sawCommits() ? "the commits stayed behind" : "no commit moved",
                                        Words.members(left)))
                .oneOf(List.of(
                        Candidates.EVICTED,
                        "The program fails, perhaps on the same record each time, and is started again. Its log has the exception, and its process is young.",
                        "Heartbeats do not arrive, because of long pauses or the network. The coordinator's log then has members whose session expired.",
                        "Someone is stopping or restarting the members. Then this passes: ask again in a minute."))
                .after(again && !watch.sawCommits() ? GroupHistory.PLAIN : GroupHistory.LIMIT));
    }

    private Optional<Finding> rebalancing() {
        if (!view().isRebalancing()) {
            return Optional.empty();
        }
        long since = watch.since(look -> look.groups().get(0).view().isRebalancing());
        var candidates = new ArrayList<>(
                List.of(
                        Candidates.KILLED,
                        "A member is busy with a batch, and takes part only at its next poll. The group waits for it for up to max.poll.interval.ms, 5 minutes by default. A thread dump shows it in its handler."));
        if (watch.elapsed() - since < GroupHistory.LIMIT - GroupHistory.BRIEF) {
            candidates.add(0, "It is an ordinary one that has only just begun, and takes up to about 10 s. Ask again.");
        }
        if (view().state() == GroupState.NOT_READY) {
            candidates.add(
                    0,
                    "A topic that this Streams application needs is missing, or has the wrong number of partitions. Its log names the topic.");
        }
        return Optional.of(Finding.trouble(
                        "The group is in a rebalance that has not ended.",
                        "It has been in one for at least %s, and its state is %s. Its members: %s."
                                .formatted(
                                        Figures.seconds(watch.elapsed() - since),
                                        view().state(),
                                        Words.members(view().members())))
                .oneOf(candidates)
                .then("To watch it:", cures.state())
                .after(GroupHistory.LIMIT));
    }

    private Optional<Finding> nobodyThere() {
        if (!view().members().isEmpty() || (watch.sawCommits() && !watch.sawMembers())) {
            return Optional.empty();
        } else if (watch.group().isShare()) {
            return Optional.of(Finding.trouble("No consumer of this share group is running.", "It has no member.")
                    .then("Start yours, and check its group.id. The groups that there are:", cures.listGroups()));
        }
        var committed = watch.trails(trail -> trail.place().commit().isPresent());
        if (committed.isEmpty()) {
            return Optional.of(neverCommitted());
        }
        var waiting = watch.trails(PartitionHistory::hasWaiting);
        return Optional.of(waiting.isEmpty() ? readEverything(committed) : stopped(waiting));
    }

    private Finding neverCommitted() {
        var elsewhere = Words.list(watch.group().commits().keySet().stream()
                .map(TopicPartition::topic)
                .sorted());
        var known = view().exists()
                ? "The cluster knows the group, so a consumer has been here."
                : "The cluster does not know the group.";
        return Finding.trouble(
                        "The group has no member, and no commit in this topic.",
                        known
                                + (elsewhere.isEmpty() ? "" : " It has commits in " + elsewhere + ".")
                                + clues.groupLike(view().name()))
                .oneOf(
                        List.of(
                                "The group is new, and no consumer has started, or yours has another group.id or cluster. It will start at the end, unless it sets auto.offset.reset=earliest.",
                                "A consumer starts and dies on its first batch, before any commit. Its log has the exception.",
                                Candidates.EVICTED,
                                "Its commits have expired. By default that is after 7 days without a member.",
                                "A consumer uses assign(), which makes it no member, and does not commit. Then its own output shows that it is at work."))
                .after(view().exists() ? GroupHistory.ONE_COMMIT : GroupHistory.PLAIN);
    }

    private Finding readEverything(List<PartitionHistory> committed) {
        var finding = Finding.trouble(
                        "The group has read everything, or started at the end. A restart goes on from its commit.",
                        "It has no member, and no record is waiting. A consumer with assign() is never a member, so one may be running.")
                .after(clues.neverHadMembers(view().name()) ? GroupHistory.ONE_COMMIT : GroupHistory.PLAIN);
        var read = committed.stream()
                .filter(trail -> trail.now().from() > trail.now().first())
                .toList();
        long size = read.stream()
                .mapToLong(trail -> trail.now().from() - trail.now().first())
                .sum();
        return read.isEmpty()
                ? finding
                : finding.then(
                        """
                        To read the records again, stop any such consumer, and move the group back. That repeats %s in
                        %s, and skips none. This shows the move; with --execute in place of --dry-run, it makes it:""".formatted(Figures.count(size, "offset"), Words.partitionsOf(read)), cures.dryRewind(read));
    }

    private Finding stopped(List<PartitionHistory> waiting) {
        long lag = waiting.stream()
                .mapToLong(trail -> trail.now().end() - trail.now().from())
                .sum();
        return Finding.trouble(
                        "The group has no member, and records are waiting.",
                        "It has a lag of " + Figures.count(lag) + ", and no commit moved in " + watch.duration() + ".")
                .oneOf(
                        List.of(
                                "No consumer of this group is running: it was stopped, or it died. Look for its process, and check its group.id.",
                                Candidates.EVICTED,
                                "A consumer uses assign(), which makes it no member, and commits seldom or never. Then its own output shows that it is at work."))
                .then("The groups that there are:", cures.listGroups())
                .after(GroupHistory.ONE_COMMIT);
    }

    private Optional<Finding> otherTopic() {
        var topics = watch.group().topicsRead();
        var topic = watch.topic().name();
        if (view().members().isEmpty() || topics.contains(topic)) {
            return Optional.empty();
        } else if (!topics.isEmpty()) {
            boolean stale =
                    !watch.trails(trail -> trail.place().commit().isPresent()).isEmpty();
            return Optional.of(Finding.trouble(
                            "The group is subscribed to another topic.",
                            "Its members read " + Words.list(topics.stream()) + ", and no partition of " + topic + "."
                                    + (stale
                                            ? " Its commits here are left from earlier, so their lag means nothing."
                                            : ""))
                    .then(
                            "If it should read this one, correct the name in subscribe(). To see who reads what:",
                            cures.members())
                    .after(watch.unchangedSince() + GroupHistory.BRIEF));
        }
        return Optional.of(Finding.trouble(
                        "The group's members own no partition at all.",
                        "They are " + Words.members(view().members()) + ".")
                .oneOf(
                        List.of(
                                "They subscribe to a name or a pattern that matches no topic. For a name, their log has UNKNOWN_TOPIC_OR_PARTITION.",
                                "Their login may not see the topic. For a name, their log has a TopicAuthorizationException.",
                                "The topic is newer than their metadata. A classic group notices within metadata.max.age.ms, 5 minutes by default."))
                .after(watch.unchangedSince() + GroupHistory.ONE_COMMIT));
    }

    private Optional<Finding> unowned() {
        var unowned = watch.trails(trail -> trail.place().owners().isEmpty());
        return unowned.stream()
                .findFirst()
                .map(one -> Finding.trouble(
                                "No member has been given " + Words.partitionsOf(unowned) + ".",
                                "The group is stable, and its members read the topic's other partitions.")
                        .oneOf(
                                List.of(
                                        "That was added to the topic a moment ago. A classic group notices within metadata.max.age.ms, 5 minutes by default, or when a member restarts. With auto.offset.reset=latest, it then skips what is already there.",
                                        "The assignor leaves it out, as can happen when members subscribe to different topics. Then a restart changes nothing."))
                        .after(watch.unchangedSince() + GroupHistory.ONE_COMMIT));
    }

    /** Streams keeps spare members on purpose, and a share group has no limit. */
    private Optional<Finding> idle() {
        var members = view().members();
        var idle = members.stream().filter(member -> member.owned().isEmpty()).toList();
        int partitions = view().owned().size();
        if (idle.isEmpty()
                || !view().protocol().equals("consumer")
                || view().assignor().equals("stream")) {
            return Optional.empty();
        }
        var evidence = "%s share %s of %s. Idle: %s."
                .formatted(
                        Figures.count(members.size(), "member"),
                        Figures.count(partitions, "partition"),
                        Figures.count(watch.group().topicsRead().size(), "topic"),
                        Words.members(idle));
        Finding finding;
        if (members.size() - idle.size() == partitions) {
            finding = Finding.trouble(
                            "The group has more members than partitions to give them, so some are idle.", evidence)
                    .then("""
                            If they are not meant as spares, stop them, or give yours a group of its own. More partitions
                            would give them work too, but that moves keys and cannot be undone.""");
        } else if (view().assignor().equals("range") && members.size() - idle.size() == widestTopic()) {
            finding = Finding.trouble(
                            "The range assignor leaves members idle. It shares out each topic by itself, and no topic has a partition for every member.",
                            evidence)
                    .then(
                            view().type() == GroupType.CLASSIC
                                    ? "Unless you need equal partition numbers on one member, set partition.assignment.strategy to RoundRobinAssignor or CooperativeStickyAssignor, of org.apache.kafka.clients.consumer."
                                    : "Unless you need equal partition numbers on one member, set group.remote.assignor=uniform.");
        } else {
            finding = Finding.trouble("Some members are idle, although others have several partitions.", evidence)
                    .oneOf(List.of(
                            "The idle ones subscribe to other topics, which do not exist or have too few partitions. Compare their subscribe() calls.",
                            "The assignor, " + view().assignor()
                                    + ", does not spread the partitions evenly. Then they all subscribe to the same."));
        }
        return Optional.of(finding.after(watch.unchangedSince() + GroupHistory.PLAIN));
    }

    private int widestTopic() {
        return view().owned().stream()
                .mapToInt(partition -> partition.partition() + 1)
                .max()
                .orElse(0);
    }
}
