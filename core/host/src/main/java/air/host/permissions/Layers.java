package air.host.permissions;

import air.host.manifests.ToolDeclaration;
import air.host.permissions.Answer.Layer;
import air.host.project.Project;
import air.spi.tools.Mandate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers the needs of one call. Each layer is asked in order, and the strictest answer wins. */
final class Layers {
    private final ToolDeclaration tool;
    private final Standing standing;
    private final List<Scope> scopes;
    private final SensitivePaths sensitive;
    private final Places places;

    private record Scope(List<PathPattern> allowed, List<PathPattern> denied) {}

    Layers(ToolDeclaration tool, Standing standing, List<Mandate> mandates, SensitivePaths sensitive, Places places) {
        this.tool = tool;
        this.standing = standing;
        this.sensitive = sensitive;
        this.places = places;
        this.scopes = mandates.stream()
                .map(mandate ->
                        new Scope(patterns(mandate.allowedPaths(), false), patterns(mandate.deniedPaths(), true)))
                .toList();
    }

    Concern judge(Need need) {
        Stream<Optional<Answer>> answers = Stream.of(
                capability(need), Optional.of(standing.answer(need)), taskScope(need), risk(need), sensitivity(need));
        return new Concern(
                need,
                answers.flatMap(Optional::stream)
                        .filter(answer -> !isWaived(answer, need))
                        .reduce(Answer::stricter)
                        .orElseThrow());
    }

    private Optional<Answer> capability(Need need) {
        ToolDeclaration.Permissions declared = tool.permissions();
        Optional<String> lacking = switch (need.kind()) {
            case USE, OPEN -> Optional.empty();
            case CONTACT -> when(!declared.network(), "network");
            case WRITE -> when(declared.writePaths().isEmpty() && !declared.execute(), "write_paths");
            default -> when(!declared.execute(), "execute");
        };
        return lacking.map(
                key -> new Answer(Action.BLOCK, Layer.CAPABILITY, "though its manifest does not declare " + key));
    }

    private Optional<Answer> taskScope(Need need) {
        if (!need.kind().isAboutPath() || scopes.isEmpty()) {
            return Optional.empty();
        }
        Path path = need.path();
        boolean denied = scopes.stream().anyMatch(scope -> anyMatches(scope.denied(), path));
        boolean beyond =
                scopes.stream().anyMatch(scope -> !scope.allowed().isEmpty() && !anyMatches(scope.allowed(), path));
        if (denied || (beyond && need.kind().writes() && !isBuilding(need))) {
            return Optional.of(new Answer(Action.BLOCK, Layer.TASK_SCOPE, "which is outside the task's scope"));
        }
        return when(
                beyond && need.kind() == Need.Kind.MENTION && Files.exists(path),
                new Answer(Action.ASK_USER, Layer.TASK_SCOPE, "which the task may not change"));
    }

    /** A task may build in the project, whatever it may change, but not over what could be a source. */
    private boolean isBuilding(Need need) {
        Path path = need.path();
        boolean product = !Files.isRegularFile(path)
                || Files.isExecutable(path)
                || path.toString().endsWith(".o");
        return places.isInProject(path) && (tool.verification() || (need.kind() == Need.Kind.OUTPUT && product));
    }

    private Optional<Answer> risk(Need need) {
        return switch (need.kind()) {
            case WIPE ->
                when(places.isVital(need.path()), new Answer(Action.REFUSE, Layer.RISK, "a root or home folder"));
            case MENTION ->
                when(places.isVital(need.path()), new Answer(Action.ASK_USER, Layer.RISK, "a root or home folder"));
            case RUN_UNCLEAR -> Optional.of(new Answer(Action.ASK_USER, Layer.RISK, ""));
            default -> Optional.empty();
        };
    }

    private Optional<Answer> sensitivity(Need need) {
        return switch (need.kind()) {
            case USE, RUN, RUN_UNCLEAR, CONTACT -> Optional.empty();
            case OPEN ->
                Project.isLocked(need.path())
                        ? Optional.of(refuse("which only SQLite may open within Air; use the sqlite3 program"))
                        : sensitive.whyNotRead(need.path()).map(Layers::ask);
            case READ -> sensitive.whyNotRead(need.path()).map(Layers::ask);
            case MENTION -> sensitive.whyNotNamed(need.path()).map(Layers::ask);
            case WRITE, OUTPUT, WIPE ->
                sensitive.isOwnData(need.path(), need.kind() == Need.Kind.WIPE)
                        ? Optional.of(refuse("which holds Air's own records"))
                        : sensitive.whyNotWritten(need.path()).map(Layers::ask);
            case RUN_SENSITIVE -> Optional.of(ask(""));
            case RUN_FORBIDDEN -> Optional.of(refuse(""));
        };
    }

    private boolean isWaived(Answer answer, Need need) {
        return answer.action() == Action.ASK_USER && answer.layer() != Layer.PROFILE && standing.names(need);
    }

    private List<PathPattern> patterns(List<String> globs, boolean widely) {
        return globs.stream()
                .map(glob -> PathPattern.of(glob, places.workingRoot(), places.userHome(), widely))
                .toList();
    }

    private static boolean anyMatches(List<PathPattern> patterns, Path path) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(path));
    }

    private static Answer ask(String why) {
        return new Answer(Action.ASK_USER, Layer.SENSITIVE, why);
    }

    private static Answer refuse(String why) {
        return new Answer(Action.REFUSE, Layer.SENSITIVE, why);
    }

    private static <T> Optional<T> when(boolean holds, T value) {
        return holds ? Optional.of(value) : Optional.empty();
    }
}
