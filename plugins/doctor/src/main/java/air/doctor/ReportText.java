package air.doctor;

import static java.util.stream.Collectors.joining;

import air.doctor.Check.Area;
import air.doctor.Check.Result;
import air.spi.errors.AirError;
import air.spi.health.HealthIssue.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A report for people: what is fine, what was tried, what is wrong, and a verdict. */
final class ReportText {

    private static final int LABEL_WIDTH = 10;
    private static final int MOST_NAMED = 12;

    private final List<String> lines = new ArrayList<>();

    private ReportText() {}

    static List<String> of(Report report) {
        var text = new ReportText();
        Stream.of(Area.values()).forEach(area -> text.addHealthy(area, report.results()));
        text.endParagraph();
        report.repairs().forEach(text::addRepair);
        text.endParagraph();
        text.addFindings(report.atLeast(Severity.INFO));
        text.endParagraph();
        text.lines.add(verdict(report));
        return text.lines;
    }

    private void addHealthy(Area area, List<Result> results) {
        List<String> subjects = results.stream()
                .filter(result -> result.area() == area && result.isFine())
                .map(Result::subject)
                .toList();
        if (!subjects.isEmpty()) {
            String more = subjects.size() > MOST_NAMED ? " and " + (subjects.size() - MOST_NAMED) + " more" : "";
            add("ok", subjects.stream().limit(MOST_NAMED).collect(joining(", ", word(area) + ": ", more)));
        }
    }

    private void addRepair(Repair repair) {
        AirError error = repair.error();
        add(error == null ? "fixed" : "not fixed", repair.command());
        if (error != null) {
            add("", error.message());
        }
    }

    private void addFindings(List<Finding> findings) {
        for (int i = 0; i < findings.size(); i++) {
            Finding finding = findings.get(i);
            Fix fix = finding.fix();
            String owner = finding.capability();
            // A health check need not say whose it is.
            boolean named =
                    owner == null || List.of(finding.message().split("[\\s.]")).contains(owner);
            add(word(finding.severity()), (named ? "" : owner + ": ") + finding.message());
            if (fix != null
                    && (i + 1 == findings.size()
                            || !fix.equals(findings.get(i + 1).fix()))) {
                add("", "fix: " + fix.typed());
            }
        }
    }

    private static String verdict(Report report) {
        List<Finding> findings = report.atLeast(Severity.WARNING);
        int errors = report.atLeast(Severity.ERROR).size();
        long fixable =
                findings.stream().filter(finding -> finding.fix() != null).count();
        return switch (report.status()) {
            case PASSED -> "All is well.";
            case FIXED -> "All is well now.";
            case FAILED -> "Air cannot work until that is mended.";
            case ISSUES_FOUND ->
                count(errors, "error") + ", " + count(findings.size() - errors, "warning") + "."
                        + (fixable > 0 && report.repairs().isEmpty()
                                ? " `air doctor --fix` tries to mend " + fixable + " of them."
                                : "");
        };
    }

    private void add(String label, String text) {
        String margin = label;
        for (String line : text.lines().toList()) {
            lines.add(margin + " ".repeat(LABEL_WIDTH - margin.length()) + line);
            margin = "";
        }
    }

    private void endParagraph() {
        if (!lines.isEmpty() && !lines.get(lines.size() - 1).isEmpty()) {
            lines.add("");
        }
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
