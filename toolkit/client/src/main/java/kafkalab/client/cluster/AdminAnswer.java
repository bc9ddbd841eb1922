package kafkalab.client.cluster;

import java.util.Optional;
import java.util.concurrent.Future;
import kafkalab.client.time.Await;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/** What an Admin call gave for one of the things that it asked about: a value, or else a failure. */
public record AdminAnswer<T>(Optional<T> value, Optional<KafkaException> failure) {
    public static <T> AdminAnswer<T> of(Future<T> call) {
        try {
            return new AdminAnswer<>(Optional.of(Await.result(call)), Optional.empty());
        } catch (InterruptException e) {
            throw e;
        } catch (KafkaException e) {
            return new AdminAnswer<>(Optional.empty(), Optional.of(e));
        } catch (IllegalArgumentException ofAnotherKind) { // How the client refuses a group that is not of consumers.
            return new AdminAnswer<>(Optional.empty(), Optional.of(new KafkaException(ofAnotherKind)));
        }
    }
}
