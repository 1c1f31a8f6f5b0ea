package air.doctor;

import air.spi.health.HealthIssue.Severity;
import java.util.List;

/** One question about the installation. It changes nothing, so it can be asked again after a fix. */
@FunctionalInterface
interface Check {

    Result run();

    /** The parts of a report, in its order. */
    enum Area {
        BASICS,
        PROGRAMS,
        PLUGINS,
        PROJECT
    }

    /** What is wrong with a subject, which is named as a list of healthy things would name it. */
    record Result(Area area, String subject, List<Finding> findings) {

        Result(Area area, String subject, Finding... findings) {
            this(area, subject, List.of(findings));
        }

        boolean isFine() {
            return findings.stream().noneMatch(finding -> finding.isAtLeast(Severity.WARNING));
        }
    }
}
