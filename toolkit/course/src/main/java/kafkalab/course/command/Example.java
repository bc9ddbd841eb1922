package kafkalab.course.command;

/** An example that is ready to go. Examples import nothing of the lab's, so it holds them by two methods. */
public record Example(Runnable run, Runnable shutdown) {}
