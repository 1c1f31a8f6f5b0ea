package air.cpp.ctest;

import air.spi.verification.Outcome;
import java.util.Optional;

/** The ways in which CTest says that a test ended. */
enum Ending {
    PASSED(Outcome.PASSED, ""),
    FAILED(Outcome.FAILED, ""),
    CRASHED(Outcome.FAILED, "crashed"),
    TIMED_OUT(Outcome.FAILED, "timed out"),
    /** Its program is missing, or a fixture failed. CTest counts that as a failure. */
    NOT_RUN(Outcome.FAILED, "not run"),
    SKIPPED(Outcome.SKIPPED, "skipped"),
    DISABLED(Outcome.SKIPPED, "disabled");

    final Outcome outcome;
    private final String words;

    Ending(Outcome outcome, String words) {
        this.outcome = outcome;
        this.words = words;
    }

    /** What there is to say beyond the outcome. */
    Optional<String> reason(String detail) {
        String separator = words.isEmpty() || detail.isEmpty() ? "" : ": ";
        return Optional.of(words + separator + detail).filter(reason -> !reason.isEmpty());
    }

    /** Reads what follows the test's name on its line of results. */
    static Ending of(String verdict) {
        if (verdict.startsWith("Passed")) {
            return PASSED;
        } else if (verdict.contains("***Exception")) {
            return CRASHED;
        } else if (verdict.startsWith("***Timeout")) {
            return TIMED_OUT;
        } else if (verdict.startsWith("***Skipped")) {
            return SKIPPED;
        } else if (verdict.startsWith("***Not Run")) {
            return verdict.contains("(Disabled)") ? DISABLED : NOT_RUN;
        }
        return FAILED;
    }
}
