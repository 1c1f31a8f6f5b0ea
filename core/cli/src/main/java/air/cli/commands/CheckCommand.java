package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.report.VerificationReport;
import air.host.checks.Checks;
import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.project.Project;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;

/** {@code air check}, whose options come from the manifests of the verifiers. */
public final class CheckCommand implements Callable<Exit> {
    private final Context context;
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final SchemaOptions options;

    private CheckCommand(Context context) {
        this.context = context;
        this.options =
                new SchemaOptions(spec, Json.object().set("properties", Checks.options(context.catalog())), List.of());
        spec.usageMessage()
                .description("Build, test and analyse the project, and record the evidence.")
                .footer("", "Example: air check --test 'ring.*' --no-analysis");
    }

    public static CommandSpec spec(Context context) {
        return new CheckCommand(context).spec;
    }

    @Override
    public Exit call() {
        Project project = context.host().project();
        Checks checks = context.host().checks();
        List<ToolDeclaration> verifiers = checks.applicable(project.root());
        SchemaOptions.Input input = options.read(
                context,
                field -> verifiers.stream().anyMatch(tool -> tool.permissions().holdsPaths(field)));
        JsonNode result =
                context.work(call -> checks.run(context.naming(call, input.paths()), verifiers, input.json()));
        context.console().result(result, VerificationReport.of(result, project));
        return Exit.of(VerificationReport.passed(result));
    }
}
