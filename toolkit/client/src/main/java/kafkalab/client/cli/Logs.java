package kafkalab.client.cli;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/** How much of what Kafka and the examples log a command shows. Choose before anything asks for a logger. */
public enum Logs {
    /** Nothing, and log4j is never started, which saves its start-up time. */
    OFF,
    /** Only an example's own lines: the lab reports trouble with the broker in its own words. */
    EXAMPLES,
    /** Also Kafka's warnings, as log4j2.properties has it. Without a start-up check, no broker would be silence. */
    WARNINGS,
    /** Also Kafka's info lines. */
    VERBOSE;

    public void start() {
        // Naming both back ends also keeps out any other that a jar on CLASSPATH brings.
        System.setProperty("slf4j.internal.verbosity", "WARN"); // or slf4j announces the choice
        if (this == OFF) {
            System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            // The broker asks log4j for its loggers directly, which would start it after all.
            System.setProperty("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
            return;
        }
        System.setProperty("slf4j.provider", "org.apache.logging.slf4j.SLF4JServiceProvider");
        System.setProperty("log4j.provider", "org.apache.logging.log4j.core.impl.Log4jProvider");
        if (this != WARNINGS) {
            Configurator.setRootLevel(this == VERBOSE ? Level.INFO : Level.OFF);
        }
    }
}
