package kafkalab.crash.judge;

import java.time.Duration;
import java.util.Optional;

/** Where the ids of handled records appear. */
interface Results extends AutoCloseable {
    /** Enters what is new, unless that would cost too much just now. */
    void glance();

    /** Enters all that there is. Returns why it could not, if it could not. */
    Optional<String> read(Duration patience);

    @Override
    default void close() {}
}
