package kafkalab.workshop.why;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.PartitionNames;
import kafkalab.client.cluster.PartitionView;
import org.apache.kafka.common.errors.RetriableException;

/** What is wrong with the topic itself, whoever reads it. */
record TopicFindings(GroupHistory watch, Clues clues, Cures cures) {
    /** With one of these, there is nothing else to look at. */
    Optional<Finding> unseen() {
        var topic = watch.topic();
        if (topic.isAbsent()) {
            return Optional.of(Finding.trouble("The topic does not exist.", clues.absence(topic.name()))
                    .then("Correct the name, or create it:", cures.create())
                    .after(0));
        }
        return topic.failure().map(failure -> {
            var finding = Finding.of("Topic " + topic.name() + " cannot be looked at.", failure);
            boolean mayPass = failure instanceof RetriableException;
            return finding.after(
                    mayPass ? watch.since(look -> look.topic().failure().isPresent()) + GroupHistory.BRIEF : 0);
        });
    }

    List<Finding> all() {
        return Stream.of(leaderless(), silentLeader(), empty(), openTransaction())
                .flatMap(Optional::stream)
                .toList();
    }

    String holds() {
        var partitions = watch.topic().partitions();
        if (!partitions.stream().allMatch(PartitionView::isKnown)) {
            return "How much topic " + watch.topic().name() + " holds is unknown.";
        }
        long size = watch.trails().stream()
                .mapToLong(trail -> trail.now().end() - trail.now().first())
                .sum();
        return "Topic " + watch.topic().name() + " holds " + Figures.count(size, "offset") + " in "
                + Figures.count(partitions.size(), "partition") + ".";
    }

    private Optional<Finding> leaderless() {
        return where(
                partition -> partition.leader().isEmpty(),
                partitions -> Finding.trouble(
                                "No broker leads " + names(partitions) + ", so nobody can read or write there.",
                                "The copies are on broker "
                                        + Words.list(partitions.stream()
                                                .flatMap(each -> each.replicas().stream())
                                                .sorted())
                                        + ", and none of those is both running and in sync.")
                        .then("Start that broker again. The group needs no change, and goes on by itself."));
    }

    private Optional<Finding> silentLeader() {
        return where(
                partition -> partition.leader().isPresent() && !partition.isKnown(),
                partitions -> Finding.trouble(
                                "The leader of " + names(partitions) + " does not answer.",
                                "That is broker "
                                        + Words.list(partitions.stream()
                                                .map(each -> each.leader().orElseThrow())
                                                .sorted())
                                        + ".")
                        .oneOf(
                                List.of(
                                        "It has just died, and the cluster has not noticed yet. Ask again in 10 s.",
                                        "This machine cannot reach it. Check its advertised.listeners, and any firewall between.")));
    }

    private Optional<Finding> where(Predicate<PartitionView> affected, Function<List<PartitionView>, Finding> finding) {
        long since = watch.since(look -> look.topic().partitions().stream().anyMatch(affected));
        return Optional.of(watch.topic().partitions().stream().filter(affected).toList())
                .filter(partitions -> !partitions.isEmpty())
                .map(partitions -> finding.apply(partitions).after(since + GroupHistory.BRIEF));
    }

    private static String names(List<PartitionView> partitions) {
        return PartitionNames.ofNumbers(
                partitions.stream().map(PartitionView::number).toList());
    }

    private Optional<Finding> empty() {
        var partitions = watch.topic().partitions();
        if (!partitions.stream().allMatch(PartitionView::isEmpty)) {
            return Optional.empty();
        }
        boolean hadRecords = partitions.stream().anyMatch(each -> each.end().orElseThrow() > 0);
        boolean groupHadThem =
                !watch.trails(trail -> trail.place().commit().isPresent()).isEmpty();
        if (hadRecords && groupHadThem && watch.sawMembers()) {
            return Optional.empty(); // Retention has emptied a quiet topic.
        }
        return Optional.of(Finding.trouble(
                        "The topic is empty.",
                        (hadRecords ? "Its records have been deleted." : "Nothing has ever been sent to it.")
                                + clues.topicLike(watch.topic().name()))
                .then("Check which topic and cluster your producer writes to, or send something:", cures.produce()));
    }

    private Optional<Finding> openTransaction() {
        var held = watch.trails(PartitionHistory::hasOpenTransaction);
        if (held.isEmpty()) {
            return Optional.empty();
        }
        var one = held.get(0);
        var whose = watch.elapsed() < GroupHistory.ONE_COMMIT
                ? ""
                : clues.transactions(
                        GroupHistory.BRIEF,
                        written -> written.topic().equals(watch.topic().name()));
        return Optional.of(Finding.trouble(
                        "An open transaction in " + Words.partitionsOf(held)
                                + " holds back every consumer with isolation.level=read_committed.",
                        "Partition %d ends at %d, but a transaction has been open at offset %d for at least %s.%s"
                                .formatted(
                                        one.number(), one.now().end(), one.now().stableEnd(), watch.duration(), whose))
                .then("""
                        Let its producer commit, restart that producer with the same transactional.id, or wait for its
                        transaction.timeout.ms. To see what is held back:""", cures.peek(one.number(), one.now().stableEnd()))
                .after(GroupHistory.ONE_COMMIT));
    }
}
