package kafkalab.client.cli;

import java.nio.file.FileSystemException;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;
import org.jspecify.annotations.Nullable;

/** Turns Kafka's exceptions into a cause and a cure. */
public final class Failures {
    private Failures() {}

    /** Empty for a failure that nobody foresaw: that one deserves its stack trace. */
    public static Optional<LabException> explain(Throwable failure) {
        var chain = ExceptionUtils.getThrowableList(failure);
        var known = chain.stream()
                .map(Failures::known)
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> MissingClass.behind(failure));
        return known.or(() -> chain.stream()
                .filter(KafkaException.class::isInstance)
                .findFirst()
                .map(e -> new LabException(
                        "Kafka's client gave up. " + ExceptionUtils.getRootCauseMessage(e),
                        "Run again with --verbose to see its log.")));
    }

    static boolean isInterruption(Throwable failure) {
        return ExceptionUtils.indexOfType(failure, InterruptedException.class) >= 0;
    }

    private static Optional<LabException> known(Throwable failure) {
        if (failure instanceof LabException ours) {
            return Optional.of(ours);
        } else if (failure.getClass() == LinkageError.class) { // The launcher could not build what is needed.
            return Optional.of(
                    new LabException(String.valueOf(failure.getMessage()), "Put that right, and try again."));
        } else if (failure instanceof RecordDeserializationException e) {
            return because(
                    "Cannot read the %s at offset %d of partition %d of topic %s: %s"
                            .formatted(
                                    e.origin().name().toLowerCase(Locale.ROOT),
                                    e.offset(),
                                    e.topicPartition().partition(),
                                    e.topicPartition().topic(),
                                    ExceptionUtils.getRootCause(e).getMessage()),
                    "The deserializer must match the serializer that wrote the record. Change it, or the topic.");
        } else if (failure instanceof SslAuthenticationException) {
            return because(
                    "The TLS handshake failed: "
                            + ExceptionUtils.getRootCause(failure).getMessage(),
                    "Check that ssl.truststore.* trusts the broker's certificate, and that it is for this host name.");
        } else if (failure instanceof IllegalSaslStateException) {
            return because(
                    "The client tried to log in, but this listener takes no login.",
                    "Use security.protocol=PLAINTEXT or SSL, or the port of the broker's SASL listener.");
        } else if (failure instanceof UnsupportedSaslMechanismException) {
            return because(failure.getMessage(), "Set sasl.mechanism to one that the broker has enabled.");
        } else if (failure instanceof AuthenticationException) {
            return because(
                    "The broker refused the login. " + failure.getMessage(),
                    "Check the user name and the password (the API key and its secret) in sasl.jaas.config.");
        } else if (failure instanceof AuthorizationException) {
            return because(failure.getMessage(), "This login lacks that right. Ask the cluster's owner for it.");
        } else if (failure instanceof ConfigException) {
            return MissingClass.behind(failure)
                    .or(() -> because(
                            failure.getMessage(),
                            "Correct that setting in the properties file or on the command line."));
        } else if (failure instanceof InconsistentGroupProtocolException) {
            return because(
                    "The group refused this member: it has no assignor in common with those that are there, or the\n"
                            + "group belongs to another kind of program, such as Kafka Connect or Streams.",
                    "Use a group of your own, or set partition.assignment.strategy to the members' assignor, which\n"
                            + "the state view of `./lab groups` shows (--describe --state).");
        } else if (failure instanceof OutOfMemoryError) {
            return because(
                    "Java ran out of memory: " + failure.getMessage(),
                    "Give it more, as with JAVA_TOOL_OPTIONS=-Xmx1g. An -Xmx in _JAVA_OPTIONS beats that one.");
        } else if (failure instanceof InvalidTopicException) {
            return because(failure.getMessage(), "A topic's name is up to 249 letters, digits, '.', '_' and '-'.");
        } else if (failure instanceof NoOffsetForPartitionException) {
            return because(failure.getMessage(), "Set auto.offset.reset to earliest or latest, or commit an offset.");
        } else if (failure instanceof OffsetOutOfRangeException) {
            return because(
                    failure.getMessage(),
                    "Retention deleted that offset, or the topic was made anew. Start from another.");
        } else if (failure instanceof UnreleasedInstanceIdException || failure instanceof FencedInstanceIdException) {
            return because(
                    "Another member holds this group.instance.id.",
                    "Give each member its own. If that member was killed, wait until its session times out, 45 s by default.");
        } else if (failure instanceof ProducerFencedException || failure instanceof InvalidProducerEpochException) {
            return because(
                    "This producer was fenced: another has started with its transactional.id, or its transaction timed out.",
                    "Its open transaction was aborted. Give each instance its own --name.");
        } else if (failure instanceof FileSystemException) {
            return because(
                    "Cannot use a file: " + failure, "Check that its folder exists, and that you may write to it.");
        } else if (failure instanceof TimeoutException) {
            return because(
                    "The broker did not answer in time: " + failure.getMessage(), "Check that it is still running.");
        }
        return Optional.empty();
    }

    private static Optional<LabException> because(@Nullable String cause, String cure) {
        return Optional.of(new LabException(String.valueOf(cause), cure));
    }
}
