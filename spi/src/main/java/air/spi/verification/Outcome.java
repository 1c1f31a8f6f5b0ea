package air.spi.verification;

/** How a step or a test ended. */
public enum Outcome {
    /** It ran and succeeded. */
    PASSED,
    /** It did not succeed. */
    FAILED,
    /** It did not run, so it shows nothing. */
    SKIPPED
}
