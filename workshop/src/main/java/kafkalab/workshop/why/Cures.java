package kafkalab.workshop.why;

import kafkalab.client.Terminal;

/** Commands that can be pasted. {@code connection} holds the options that reach the same cluster. */
record Cures(String topic, String group, String connection) {
    String produce() {
        return command("produce --topic " + Terminal.quoted(topic));
    }

    String peek(int partition, long offset) {
        return command("consume --topic " + Terminal.quoted(topic) + " --partition " + partition + " --offset " + offset
                + " --max-messages 1");
    }

    String topics(String options) {
        return command("topics --topic " + Terminal.quoted(topic) + " " + options);
    }

    String groups(String options) {
        return command("groups --group " + Terminal.quoted(group) + " " + options);
    }

    String listGroups() {
        return command("groups --list");
    }

    String rewind() {
        return groups("--topic " + Terminal.quoted(topic) + " --reset-offsets --to-earliest --execute");
    }

    private String command(String words) {
        return "./lab " + words + connection;
    }
}
