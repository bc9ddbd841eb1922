package kafkalab.producer.data;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;

/** The value of a record in the orders feed. */
public record Order(long id, String customer, String item, int cents) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Throws {@link IllegalArgumentException} for text that is not an order. */
    public static Order parse(String json) {
        try {
            return JSON.readValue(json, Order.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("not an order in JSON", e);
        }
    }
}
