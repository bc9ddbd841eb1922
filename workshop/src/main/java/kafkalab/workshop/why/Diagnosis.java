package kafkalab.workshop.why;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kafkalab.client.cli.Figures;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/** Says what the watch shows so far. A finding that explains the rest comes alone. */
record Diagnosis(GroupHistory watch, Clues clues, Cures cures) {
    List<Finding> ofTheTopic() {
        var topic = new TopicFindings(watch, clues, cures);
        var findings = topic.unseen().map(List::of).orElseGet(topic::all);
        return !findings.isEmpty()
                ? findings
                : List.of(Finding.fine(
                        "The topic is healthy. To look at your consumer too, name its group with --group.",
                        topic.holds() + " A new group starts after them, unless it sets auto.offset.reset=earliest."));
    }

    List<Finding> ofTheGroup() {
        var topic = new TopicFindings(watch, clues, cures);
        var unseen = topic.unseen();
        if (unseen.isPresent()) {
            return List.of(unseen.get());
        }
        var findings = new ArrayList<>(topic.all());
        var notReadable = unknownGroup().or(this::notOfConsumers);
        if (notReadable.isPresent()) {
            findings.add(notReadable.get());
            return findings;
        }
        var ofCommits = new CommitFindings(watch, clues, cures).all();
        findings.addAll(ofCommits);

        var members = new MemberFindings(watch, clues, cures);
        var unsettled = members.unsettled();
        if (unsettled.isPresent()) {
            // That a stopped group has no member is no news beside a fault in the topic or the commits.
            if (findings.isEmpty() || watch.sawMembers()) {
                findings.add(unsettled.get());
            }
            return findings;
        }
        members.sharing().ifPresent(findings::add);
        var work = new WorkFindings(watch, cures);
        if (ofCommits.isEmpty()) {
            findings.addAll(work.all());
        }
        var troubles = findings.stream().filter(Finding::isTrouble).toList();
        return !troubles.isEmpty() ? troubles : findings.isEmpty() ? List.of(work.healthy()) : findings;
    }

    private Optional<Finding> unknownGroup() {
        return watch.group().failure().map(failure -> {
            var symptom = "The state of group " + watch.group().name() + " is unknown.";
            if (failure instanceof AuthorizationException) {
                var hidden = failure instanceof TopicAuthorizationException ? "one of the topics that it reads" : "it";
                return Finding.trouble(symptom, "This login may not describe " + hidden + ".")
                        .then("Ask the cluster's owner for the right DESCRIBE, or use the consumer's own login.")
                        .after(0);
            } else if (!(failure instanceof RetriableException)) {
                return Finding.of(symptom, failure).after(0);
            }
            return Finding.trouble(
                            symptom + " Its coordinator does not answer.",
                            "The call failed with a " + failure.getClass().getSimpleName() + ".")
                    .oneOf(
                            List.of(
                                    "The broker that holds the group's part of " + Clues.OFFSETS_TOPIC
                                            + " is down, and has no copy in sync. Describing that topic then shows a partition without a leader.",
                                    "That broker has just started, and is still loading its groups. Ask again in a minute.",
                                    "This machine cannot reach that broker, although the members can. Check its advertised.listeners."))
                    .after(watch.since(look -> look.groups().get(0).failure().isPresent()) + GroupHistory.PLAIN);
        });
    }

    private Optional<Finding> notOfConsumers() {
        var view = watch.group().view();
        if (!view.exists() || List.of("consumer", "share", "streams").contains(view.protocol())) {
            return Optional.empty();
        }
        return Optional.of(Finding.trouble(
                        "This is not a group of consumers. Another kind of program uses its name, and a consumer cannot join while that runs.",
                        "Its protocol is " + view.protocol() + ", and it has "
                                + Figures.count(view.members().size(), "member") + ".")
                .then(
                        "Give your consumer another group.id. A Connect sink's consumers are in the group connect-NAME. The groups that there are:",
                        cures.listGroups())
                .after(0));
    }
}
