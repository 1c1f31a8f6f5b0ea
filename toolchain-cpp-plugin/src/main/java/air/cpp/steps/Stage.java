package air.cpp.steps;

import air.spi.verification.Step;
import air.spi.verification.Verification;
import java.util.List;
import java.util.Locale;

/** The steps of a check, in order. Each is also a tool. */
enum Stage {
    CONFIGURE("configure_log"),
    BUILD("build_log"),
    TEST("test_log"),
    ANALYZE("analysis_report");

    private final String evidenceKind;

    Stage(String evidenceKind) {
        this.evidenceKind = evidenceKind;
    }

    String tool() {
        return "cpp." + step();
    }

    String step() {
        return name().toLowerCase(Locale.ROOT);
    }

    String event() {
        return tool() + ".completed";
    }

    String evidenceKind() {
        return evidenceKind;
    }

    Verification skipped(String reason) {
        return Verification.of(Step.skipped(step(), reason), List.of());
    }

    Verification skippedAfter(Stage failed) {
        return skipped(failed.step() + " failed");
    }
}
