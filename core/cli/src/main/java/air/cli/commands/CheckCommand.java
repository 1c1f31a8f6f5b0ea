package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.report.VerificationReport;
import air.host.checks.Coverage;
import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.project.Project;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;

/** {@code air check}, whose options come from the manifests of the verifiers. */
public final class CheckCommand implements Callable<Exit> {
    private static final String DESCRIPTION = "Build, test and analyse the project, and record the evidence.";

    private final Context context;
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final Coverage coverage;
    private final ReportOptions reports;
    private final SchemaOptions options;

    private CheckCommand(Context context) {
        this.context = context;
        this.coverage = Coverage.of(context.catalog(), context.projectRoot());
        this.reports = new ReportOptions(context, spec);
        this.options = new SchemaOptions(spec, Json.object().set("properties", coverage.options()), List.of());
        spec.usageMessage().description(DESCRIPTION).footer("", "Example: air check --test 'ring.*' --no-analysis");
    }

    public static FirstWord word(Context context) {
        return new FirstWord(() -> DESCRIPTION, false, () -> new CheckCommand(context).spec);
    }

    @Override
    public Exit call() {
        Project project = context.host().project();
        List<Path> paths = coverage.requireRunnableFrom(context.currentFolder()).verifiers().stream()
                .flatMap(tool -> typedFor(tool).paths().stream())
                .toList();
        JsonNode result = reports.around(() -> context.work(call -> context.host()
                .checks()
                .run(
                        context.naming(call, paths),
                        coverage,
                        tool -> typedFor(tool).json())));
        context.console().result(result, VerificationReport.of(result, project));
        return Exit.of(VerificationReport.passed(result));
    }

    private SchemaOptions.Input typedFor(ToolDeclaration verifier) {
        return options.readPart(
                context, verifier.inputSchema(), Coverage.optionsOf(verifier), verifier.permissions()::holdsPaths);
    }
}
