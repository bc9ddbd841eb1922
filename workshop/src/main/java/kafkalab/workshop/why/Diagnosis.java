package kafkalab.workshop.why;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafkalab.client.Await;
import kafkalab.client.GroupView;
import kafkalab.client.Nearest;
import kafkalab.client.Topics;
import kafkalab.course.view.Figures;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Works out why a group gets nothing from a topic that exists. It only asks, and changes nothing. */
final class Diagnosis {
    /** A healthy rebalance is over after one heartbeat, which is 3 s by default. */
    private static final Duration WATCH = Duration.ofMillis(3200);
    /** Auto commit leaves a record uncommitted for up to 5 s. */
    private static final Duration COMMIT_DUE = Duration.ofMillis(5500);

    private final Admin admin;
    private final Cures cures;
    private final Snapshot then;
    private Snapshot now;

    /** If something is under way, it watches for up to three seconds whether that moves. */
    Diagnosis(Admin admin, Supplier<Snapshot> look, Cures cures) {
        this.admin = admin;
        this.cures = cures;
        then = look.get();
        now = then;
        Await.until(WATCH, () -> {
            now = look.get();
            return !now.group().isRebalancing()
                    && now.heldSince(then).isEmpty()
                    && (!readsTheTopic() || now.stuckSince(then).isEmpty());
        });
    }

    List<Finding> ofTheTopic() {
        var findings = Stream.of(emptyTopic(), openTransaction())
                .flatMap(Optional::stream)
                .toList();
        return findings.isEmpty()
                ? List.of(Finding.healthy(
                        "The topic is healthy. To look at your consumer too, name its group with --group.",
                        holds() + " A new group starts after them, unless it sets auto.offset.reset=earliest."))
                : findings;
    }

    List<Finding> ofTheGroup() {
        if (now.group().isRebalancing()) {
            return List.of(rebalance());
        }
        var findings = Stream.of(
                        emptyTopic(), otherTopic(), idleMembers(), commitOutOfRange(), openTransaction(), stuckCommit())
                .flatMap(Optional::stream)
                .toList();
        return findings.isEmpty() ? List.of(whereItStands()) : findings;
    }

    private String holds() {
        return "Topic " + now.topic() + " holds " + Figures.count(now.size(), "offset") + " in "
                + Figures.count(now.ends().size(), "partition") + ".";
    }

    private boolean readsTheTopic() {
        return now.group().owned().stream()
                .anyMatch(partition -> partition.topic().equals(now.topic()));
    }

    private static String names(Stream<GroupView.Member> members) {
        return StringUtils.abbreviate(
                members.map(member -> member.name() + " on " + member.host().replace("/", ""))
                        .collect(joining(", ")),
                300);
    }

    /** A consumer with a mistyped name makes a topic or a group of its own, beside the one that was meant. */
    private static String lookalike(String kind, String name, Stream<String> all) {
        return Nearest.to(name, all.filter(other -> !other.equals(name)).toList())
                .map(near -> " There is also a " + kind + " " + near + ".")
                .orElse("");
    }

    private Optional<Finding> emptyTopic() {
        if (now.size() > 0) {
            return Optional.empty();
        }
        boolean hadRecords = now.ends().values().stream().anyMatch(end -> end > 0);
        return Optional.of(new Finding(
                "The topic is empty.",
                holds()
                        + (hadRecords ? " Its records have been deleted." : " Nothing has ever been sent to it.")
                        + lookalike(
                                "topic",
                                now.topic(),
                                Await.result(admin.listTopics().names()).stream()),
                "Check which topic and cluster your producer writes to, or send something:\n" + cures.produce()));
    }

    private Finding rebalance() {
        return new Finding(
                "The group is in a rebalance, and waits for a member that is dead or too busy to poll.",
                "After " + Figures.seconds(WATCH.toMillis()) + " it is still in the state "
                        + now.group().state() + ". Its members: " + names(now.group().members().stream()) + ".",
                "Wait until a dead member's session times out, 45 s by default, and stop consumers with close() in future. To watch:\n"
                        + cures.state());
    }

    private Optional<Finding> otherTopic() {
        if (now.group().members().isEmpty() || readsTheTopic()) {
            return Optional.empty();
        }
        var topics = now.group().owned().stream()
                .map(TopicPartition::topic)
                .distinct()
                .sorted()
                .collect(joining(", "));
        return Optional.of(new Finding(
                "The group is subscribed to another topic.",
                topics.isEmpty()
                        ? "Its members own no partition at all, so their topic does not exist."
                        : "Its members read " + topics + ", and no partition of " + now.topic() + ".",
                "Correct the name in subscribe(). To see who reads what:\n" + cures.members()));
    }

    private Optional<Finding> idleMembers() {
        var members = now.group().members();
        if (!readsTheTopic()
                || members.stream().noneMatch(member -> member.owned().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                "The group has more members than partitions to give them, so some are idle.",
                members.size() + " members share "
                        + Figures.count(now.group().owned().size(), "partition") + ". Idle: "
                        + names(members.stream().filter(member -> member.owned().isEmpty())) + ".",
                "Stop a member, or give yours a group of its own. More partitions help too, but move keys:\n"
                        + cures.grow(Math.max(members.size(), now.ends().size() + 1))));
    }

    private Optional<Finding> commitOutOfRange() {
        return now.partitions(each -> now.place(each) < now.first(each) || now.place(each) > now.end(each)).stream()
                .findFirst()
                .map(partition -> new Finding(
                        now.place(partition) < now.first(partition)
                                ? "Retention has passed the group's commit: the records there are deleted."
                                : "The group's commit is beyond the end of the topic.",
                        "It has committed " + now.place(partition) + " in partition " + partition
                                + ", whose first offset is " + now.first(partition) + " and whose end is "
                                + now.end(partition) + ". By default a consumer then jumps to the end.",
                        "Stop the group, and move it to the oldest records that are left:\n" + cures.rewind()));
    }

    private Optional<Finding> openTransaction() {
        return now.heldSince(then).stream()
                .filter(each -> now.place(each) <= now.stableEnd(each))
                .findFirst()
                .map(partition -> new Finding(
                        "An open transaction holds back every consumer with isolation.level=read_committed.",
                        "Partition " + partition + " ends at " + now.end(partition)
                                + ", but a transaction has been open at offset " + now.stableEnd(partition)
                                + " for at least " + Figures.seconds(WATCH.toMillis()) + ".",
                        "Let its producer commit, restart that producer with the same transactional.id, or wait for its transaction.timeout.ms. To see what is held back:\n"
                                + cures.peek(partition, now.stableEnd(partition))));
    }

    private Optional<Finding> stuckCommit() {
        if (!readsTheTopic()) {
            return Optional.empty();
        }
        var firstRecent = new Topics(admin)
                .offsets(now.topic(), OffsetSpec.forTimestamp(System.currentTimeMillis() - COMMIT_DUE.toMillis()));
        return now.stuckSince(then).stream()
                .filter(each -> now.committed().containsKey(each) && now.place(each) >= now.first(each))
                .filter(each -> firstRecent.getOrDefault(each, -1L) < 0
                        || firstRecent.getOrDefault(each, -1L) > now.place(each))
                .findFirst()
                .map(partition -> new Finding(
                        "The group has lag, and its commit does not move: a member is stuck, was killed, fails on one record, or commits seldom.",
                        "In partition " + partition + ", which belongs to " + ownerOf(partition) + ", it stayed at "
                                + now.place(partition) + " for "
                                + Figures.seconds(WATCH.toMillis()) + ", with a lag of "
                                + (now.end(partition) - now.place(partition))
                                + ". Auto commit moves only every 5 s, so ask again to be sure.",
                        "Read that member's log, and look at the record that it is on:\n"
                                + cures.peek(partition, now.place(partition))));
    }

    private String ownerOf(int partition) {
        var owned = new TopicPartition(now.topic(), partition);
        return StringUtils.defaultIfEmpty(
                names(now.group().members().stream()
                        .filter(member -> member.owned().contains(owned))),
                "nobody");
    }

    /** Nothing is broken, so the answer is in where the group stands. */
    private Finding whereItStands() {
        int members = now.group().members().size();
        var facts = "The group has " + Figures.count(members, "member") + " and a lag of " + now.lag() + ". " + holds();
        if (now.committed().isEmpty() && members > 0) {
            return new Finding(
                    "The group is new, and its members have committed nothing: they started at the end, or are stuck, or were killed.",
                    "Its members: " + names(now.group().members().stream()) + ". " + holds(),
                    "A killed member keeps its partitions until its session times out, 45 s by default. Otherwise set"
                            + " auto.offset.reset=earliest before the first commit, or stop the group and run:\n"
                            + cures.rewind());
        } else if (now.committed().isEmpty()) {
            var others = Await.result(admin.listGroups().all()).stream().map(GroupListing::groupId);
            return new Finding(
                    "The group is new: it has never committed here. By default it starts at the end, and gets only new records.",
                    "It has no member and no commit. " + holds()
                            + lookalike("group", now.group().name(), others),
                    "Set auto.offset.reset=earliest before its first commit, or stop it and run:\n" + cures.rewind());
        } else if (members == 0 && now.lag() == 0) {
            return new Finding(
                    "The group has read everything, or started at the end. A restart goes on from its commit.",
                    facts,
                    "To read the records again:\n" + cures.rewind());
        } else if (members == 0) {
            return new Finding(
                    "No consumer of this group is running.",
                    facts,
                    "Start yours, and check its group.id. The groups that there are:\n" + cures.listGroups());
        }
        return Finding.healthy(
                now.lag() == 0
                        ? "The group is healthy. It has read everything, or started at the end, and waits for new records."
                        : "The group is healthy, and at work.",
                facts);
    }
}
