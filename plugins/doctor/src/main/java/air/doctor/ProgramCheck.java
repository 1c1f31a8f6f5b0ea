package air.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import air.spi.Request;
import air.spi.capabilities.Capability;
import air.spi.capabilities.Program;
import air.spi.errors.AirException;
import air.spi.health.HealthIssue.Severity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether one program is there for all the capabilities that need it.
 *
 * @param thorough whether it is also run, to learn its version
 */
record ProgramCheck(Request request, String name, List<Need> needs, boolean thorough) implements Check {

    record Need(String capability, Program program) {

        String phrase() {
            return capability + (program.optional() ? " can use " : " needs ") + program.name();
        }

        /** Needs with equal questions share one answer. A placeholder means another folder to each capability. */
        List<String> question() {
            return program.check().stream()
                    .map(word -> word.replace("{{", "{{" + capability))
                    .toList();
        }

        Finding unmet(String message, @Nullable Fix fix) {
            Severity severity = program.optional() ? Severity.WARNING : Severity.ERROR;
            return new Finding(severity, capability, program.name(), message, fix);
        }
    }

    /** What a program said of itself: its version if that can be read, or how it failed. */
    private record Answer(
            Optional<Version> version, @Nullable String failure) {}

    static List<ProgramCheck> of(Request request, List<Capability> capabilities, boolean thorough) {
        return capabilities.stream()
                .flatMap(owner -> owner.programs().stream().map(program -> new Need(owner.id(), program)))
                .collect(groupingBy(need -> need.program().name(), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(group -> new ProgramCheck(request, group.getKey(), group.getValue(), thorough))
                .toList();
    }

    @Override
    public Result run() {
        if (request.findProgram(name).isEmpty()) {
            return new Result(
                    Area.PROGRAMS,
                    name,
                    needs.stream()
                            .map(need -> toInstall(need, need.phrase() + ", which is not on the PATH"))
                            .toList());
        }
        if (!thorough) {
            return new Result(Area.PROGRAMS, name);
        }
        var answers = new LinkedHashMap<List<String>, Answer>();
        needs.forEach(need -> answers.computeIfAbsent(need.question(), command -> ask(need)));
        String version = answers.values().stream()
                .flatMap(answer -> answer.version().stream())
                .findFirst()
                .map(found -> " " + found.text())
                .orElse("");
        return new Result(
                Area.PROGRAMS,
                name + version,
                needs.stream()
                        .flatMap(need -> judge(need, requireNonNull(answers.get(need.question()))).stream())
                        .toList());
    }

    private Answer ask(Need need) {
        try {
            return new Answer(
                    request.probes().checkProgram(need.capability(), name).flatMap(Version::in), null);
        } catch (AirException e) {
            request.cancellation().throwIfCancelled();
            return new Answer(Optional.empty(), e.getMessage());
        }
    }

    private Optional<Finding> judge(Need need, Answer answer) {
        if (answer.failure() != null) {
            return Optional.of(need.unmet(need.phrase() + ", which does not work: " + answer.failure(), null));
        }
        return need.program().versions().flatMap(range -> judge(need, range, answer.version()));
    }

    private Optional<Finding> judge(Need need, String range, Optional<Version> version) {
        String wish = need.phrase() + " " + range;
        if (version.isEmpty()) {
            String doubt = wish + ", but its manifest has no `check` command that prints a version";
            return Optional.of(new Finding(Severity.WARNING, need.capability(), name, doubt, null));
        }
        return version.filter(found -> !found.isIn(range))
                .map(found -> toInstall(
                        need, wish + ", but " + request.findProgram(name).orElseThrow() + " is " + found.text()));
    }

    /** One fix serves all who need the program, whichever of them names its package. */
    private Finding toInstall(Need need, String problem) {
        var packages = new HashMap<String, String>();
        needs.forEach(other -> other.program().packages().forEach(packages::putIfAbsent));
        return PackageManager.toInstall(
                        packages,
                        program -> request.findProgram(program).isPresent(),
                        "root".equals(System.getProperty("user.name")))
                .map(fix -> need.unmet(problem, fix))
                .orElseGet(() -> need.unmet(problem + ". Install it, or put its folder first on the PATH", null));
    }
}
