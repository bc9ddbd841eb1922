package kafkalab.course.command;

/** Gives any work the two methods that an example has. */
public record Stoppable(Runnable work, Runnable stop) implements Runnable {
    /** Examples import nothing of the lab's, so their shutdown() is found by its name. */
    public static Stoppable of(Runnable example) {
        return example instanceof Stoppable already ? already : new Stoppable(example, () -> shutdown(example));
    }

    private static void shutdown(Runnable example) {
        try {
            example.getClass().getMethod("shutdown").invoke(example);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Cannot call shutdown() of " + example.getClass().getSimpleName(), e);
        }
    }

    @Override
    public void run() {
        work.run();
    }

    public void shutdown() {
        stop.run();
    }
}
