package kafkalab.tools.consume;

import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Turns a record into bytes of output. */
interface Format extends AutoCloseable {
    void write(ConsumerRecord<ByteBuffer, ByteBuffer> record, Output out);

    @Override
    default void close() {}
}
