package kafkalab.producer.data;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Optional;

/** The value of a record in the orders feed. */
public record Order(long id, String customer, String item, int cents) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Throws {@link IllegalArgumentException} for text that is not an order. */
    public static Order parse(String json) {
        try {
            return Optional.ofNullable(JSON.readValue(json, Order.class))
                    .orElseThrow(() -> new IllegalArgumentException("null is not an order"));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("not an order in JSON", e);
        }
    }
}
