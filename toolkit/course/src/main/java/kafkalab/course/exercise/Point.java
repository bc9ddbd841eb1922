package kafkalab.course.exercise;

/** Where a check can hold a learner's code, the first time that it gets there. */
public enum Point {
    FIRST_POLL,
    /** In the handler, with three records finished. */
    MID_BATCH,
    /** At the start of a poll, when records were handled and many polls have been empty since. */
    IDLE,
    BEFORE_COMMIT,
    AFTER_COMMIT,
    AFTER_OFFSETS_FOR_TIMES
}
