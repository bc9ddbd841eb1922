package kafkalab.tools.produce;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Where records come from. */
interface RecordSource {
    /** Gives the sink each record with the number of its line, until the input ends. */
    void readAll(ObjLongConsumer<ProducerRecord<byte[], byte[]>> sink) throws IOException;
}
