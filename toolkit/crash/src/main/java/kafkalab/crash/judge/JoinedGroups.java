package kafkalab.crash.judge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import kafkalab.client.cluster.GroupView;
import kafkalab.client.cluster.Groups;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;

/** The groups that the program has joined, whatever it calls them. */
final class JoinedGroups {
    private final Admin admin;
    private final Map<String, GroupType> joined;
    private final Set<String> transactionalIds;
    private final String topic;
    private Optional<String> reader = Optional.empty();

    JoinedGroups(Admin admin, RequestWatch.Seen requests, String topic) {
        this.admin = admin;
        this.joined = requests.groups;
        this.transactionalIds = requests.transactionalIds;
        this.topic = topic;
    }

    /** The one that has been given partitions of the topic. */
    Optional<String> reader() {
        if (reader.isEmpty()) {
            reader = readers().stream().findFirst();
        }
        return reader;
    }

    List<String> readers() {
        return joined.keySet().stream()
                .filter(name -> describe(name).owned().stream()
                        .anyMatch(partition -> partition.topic().equals(topic)))
                .toList();
    }

    GroupView view() {
        return describe(reader().orElseThrow());
    }

    Set<String> memberIds() {
        return view().members().stream().map(GroupView.Member::id).collect(toSet());
    }

    private GroupView describe(String name) {
        if (joined.get(name) == GroupType.STREAMS) {
            throw new CannotJudge(
                    "It joins with the streams protocol, whose dead members the test cannot remove.",
                    "Set group.protocol=classic for the test.");
        } else if (joined.get(name) != GroupType.SHARE) {
            return new Groups(admin).describe(name);
        }
        try {
            return GroupView.of(requireNonNull(
                    Await.result(admin.describeShareGroups(List.of(name)).all()).get(name)));
        } catch (GroupIdNotFoundException notYet) {
            return GroupView.absent(name);
        }
    }

    /** A share group has none. */
    Map<Integer, Long> commits() {
        return reader().filter(this::hasCommits)
                .<Map<Integer, Long>>map(name -> new Groups(admin).committed(name, topic))
                .orElse(Map.of());
    }

    boolean isShareGroup() {
        return !hasCommits(reader().orElseThrow());
    }

    private boolean hasCommits(String name) {
        return joined.get(name) == GroupType.CONSUMER;
    }

    /** Saves waiting for the sessions of dead members. A live one is removed too, and joins again. */
    void evictAll() {
        for (var name : joined.keySet().stream().filter(this::hasCommits).toList()) {
            try {
                new Groups(admin).evictAll(name);
            } catch (KafkaException | IllegalArgumentException e) {
                // A live member has changed meanwhile. At worst, a dead one now lasts until its session ends.
            }
        }
    }

    /** Saves waiting for the timeouts of dead producers' transactions. A live one is fenced too. */
    void abortTransactions() {
        // By their ids, because listTransactions() fails when a broker has restarted since the last call.
        var ids = Set.copyOf(transactionalIds);
        var answers = admin.describeTransactions(ids);
        var open = ids.stream().filter(id -> isOpen(answers.description(id))).toList();
        if (!open.isEmpty()) {
            Await.result(admin.fenceProducers(open).all());
        }
    }

    private static boolean isOpen(Future<TransactionDescription> transaction) {
        try {
            return Await.result(transaction).state() == TransactionState.ONGOING;
        } catch (TransactionalIdNotFoundException neverBegun) {
            return false;
        }
    }
}
