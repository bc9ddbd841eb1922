package kafkalab.workshop.why;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafkalab.client.cli.Figures;
import kafkalab.client.cli.NearestName;
import kafkalab.client.cluster.AdminAnswer;
import kafkalab.client.cluster.Groups;
import kafkalab.client.cluster.Topics;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.utils.Utils;

/** Further questions to the cluster, which only some findings need. One that gets no answer adds nothing. */
final class Clues {
    static final String OFFSETS_TOPIC = "__consumer_offsets";

    private final Admin admin;
    private final Map<String, String> lookalikes = new HashMap<>();
    private final Map<String, Boolean> memberless = new HashMap<>();

    Clues(Admin admin) {
        this.admin = admin;
    }

    /** A consumer with a mistyped name makes a topic or a group of its own, beside the one that was meant. */
    String topicLike(String name) {
        return lookalike(
                "topic", name, () -> AdminAnswer.of(admin.listTopics().names()).value().orElse(Set.of()).stream());
    }

    String absence(String topic) {
        return new Topics(admin).absence(topic).orElse("It was made a moment ago.");
    }

    String groupLike(String name) {
        return lookalike("group", name, () -> groups().stream().map(GroupListing::groupId));
    }

    Collection<GroupListing> groups() {
        return AdminAnswer.of(admin.listGroups().valid()).value().orElse(List.of());
    }

    private String lookalike(String kind, String name, Supplier<Stream<String>> all) {
        return lookalikes.computeIfAbsent(
                kind,
                first -> NearestName.to(
                                name,
                                all.get().filter(other -> !other.equals(name)).toList())
                        .map(near -> " There is also a " + kind + " " + near + ".")
                        .orElse(""));
    }

    /** The partitions among these whose commit an open transaction is about to change. */
    List<PartitionHistory> withPendingCommit(String topic, String group, List<PartitionHistory> trails) {
        var asked = trails.stream()
                .map(trail -> new TopicPartition(topic, trail.number()))
                .collect(toSet());
        try {
            var held =
                    asked.isEmpty() ? asked : new Groups(admin).heldByTransaction(group, asked, Duration.ofSeconds(2));
            return trails.stream()
                    .filter(trail -> held.contains(new TopicPartition(topic, trail.number())))
                    .toList();
        } catch (InterruptException e) {
            throw e;
        } catch (KafkaException unknown) {
            return List.of();
        }
    }

    /** A group's name decides its partition of the offsets topic. */
    Predicate<TopicPartition> holdsOffsetsOf(String group) {
        var partition = AdminAnswer.of(
                        admin.describeTopics(List.of(OFFSETS_TOPIC)).allTopicNames())
                .value()
                .map(topics ->
                        requireNonNull(topics.get(OFFSETS_TOPIC)).partitions().size())
                .map(count -> new TopicPartition(OFFSETS_TOPIC, Utils.abs(group.hashCode()) % count));
        return written -> partition.equals(Optional.of(written));
    }

    /** Whether its commits came from outside any membership: from a consumer with assign(), or from a tool. */
    boolean neverHadMembers(String group) {
        return memberless.computeIfAbsent(
                group,
                first -> groups().stream()
                        .anyMatch(listed -> listed.groupId().equals(group) && listed.isSimpleConsumerGroup()));
    }

    /** A sentence on each transaction that has been open this long and has written to such a partition. */
    String transactions(long millis, Predicate<TopicPartition> written) {
        var ongoing = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        var ids = AdminAnswer.of(admin.listTransactions(ongoing).all()).value().orElse(List.of()).stream()
                .map(TransactionListing::transactionalId)
                .toList();
        var descriptions = admin.describeTransactions(ids);
        var text = new StringBuilder();
        for (var id : ids) {
            AdminAnswer.of(descriptions.description(id))
                    .value()
                    .filter(open -> open.topicPartitions().stream().anyMatch(written) && age(open) >= millis)
                    .ifPresent(open -> text.append(" The transaction of %s has been open for %s, and times out at %s."
                            .formatted(id, Figures.seconds(age(open)), Figures.seconds(open.transactionTimeoutMs()))));
        }
        return StringUtils.abbreviate(text.toString(), 600);
    }

    private static long age(TransactionDescription transaction) {
        long now = System.currentTimeMillis();
        return now - transaction.transactionStartTimeMs().orElse(now);
    }
}
