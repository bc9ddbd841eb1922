package kafkalab.course;

/** A question, and the experiment that answers it. */
public record Step(String name, String question, Experiment experiment) {
    public interface Experiment {
        void run(Lab lab) throws Exception;
    }
}
