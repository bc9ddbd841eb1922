package kafkalab.course;

import kafkalab.launcher.LessonLoader;

/** Runs one step from its question to its verdict. */
public record StepRunner(LessonCluster venue, Protocol protocol, Report report) {
    /** Returns whether every claim held. {@code afterQuestion} is the moment to make a prediction. */
    public boolean run(Step step, Runnable afterQuestion) throws Exception {
        LessonLoader.enter(step.experiment().getClass());
        report.question(step);
        afterQuestion.run();
        try (var lab = new Lab(venue, protocol, report)) {
            step.experiment().run(lab);
            return true;
        } catch (ClaimFailed failure) {
            report.fails(failure);
            return false;
        }
    }
}
