package kafkalab.producer.data;

/**
 * What test data looks like. The same feed gives the same keys, values and headers every time.
 *
 * @param keyCount how many different keys there are
 * @param tombstones the share of records, from 0 to 1, whose value is null
 * @param unreadable the share of records, from 0 to 1, that their usual reader cannot decode
 */
public record Feed(Format format, Keys keys, int keyCount, long seed, double tombstones, double unreadable) {
    public enum Format {
        /** Integer keys, and the values Message_1, Message_2, ... */
        MESSAGES,
        /** String keys such as customer-7, JSON values, and two headers. */
        ORDERS
    }

    public enum Keys {
        /** Keys chosen so that the partitions take turns. */
        SPREAD,
        /** A few keys get most of the records. */
        SKEWED,
        NONE
    }

    public static final Feed MESSAGES = new Feed(Format.MESSAGES, Keys.SPREAD, 1000, 1, 0, 0);
    public static final Feed ORDERS = new Feed(Format.ORDERS, Keys.SPREAD, 1000, 1, 0, 0);

    public Feed withKeys(Keys newKeys, int newKeyCount) {
        return new Feed(format, newKeys, newKeyCount, seed, tombstones, unreadable);
    }

    public Feed withFaults(double newTombstones, double newUnreadable) {
        return new Feed(format, keys, keyCount, seed, newTombstones, newUnreadable);
    }
}
