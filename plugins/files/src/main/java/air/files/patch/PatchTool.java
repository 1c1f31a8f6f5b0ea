package air.files.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.files.backups.Change;
import air.files.changes.ChangingTool;
import air.files.changes.Target;
import air.files.disk.Failure;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.spi.PrepareRequest;
import air.spi.ToolRequest;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code fs.patch}: applies a unified diff, whole or not at all. */
public final class PatchTool extends ChangingTool<PatchTool.Input> {
    public static final String NAME = "fs.patch";

    /** See the tool's schema. */
    public record Input(String patch, Map<String, String> expectedExistingSha256) {}

    record Detail(String rejectedArtifactId) {}

    public PatchTool() {
        super(NAME);
    }

    @Override
    public Effects prepare(PrepareRequest<Input> request) {
        try {
            PatchParser.parse(request.input().patch());
        } catch (Failure malformed) {
            // The run parses the same text, and records the failure.
            return Effects.none().boundToFail(malformed.error());
        }
        return super.prepare(request);
    }

    @Override
    public Object run(ToolRequest<Input> request) throws IOException {
        try {
            return super.run(request);
        } catch (Rejections rejections) {
            byte[] hunks = rejections.asPatch().getBytes(UTF_8);
            String id = request.artifacts()
                    .store("rejected_hunks", "patch.rej", out -> out.write(hunks))
                    .id();
            String message = rejections.getMessage() + "\nThe rejected hunks are in the artifact " + id
                    + ". Correct them, and send the whole patch again.";
            throw new AirException(
                    AirError.of(ErrorKinds.TOOL, message)
                            .withDetail(request.json().write(new Detail(id))),
                    rejections);
        }
    }

    @Override
    protected List<Target> targets(WorkingTree tree, Input input) {
        var expected = new HashMap<Location, String>();
        input.expectedExistingSha256().forEach((path, sha256) -> expected.put(tree.follow(path), sha256));
        return PatchParser.parse(input.patch()).stream()
                .flatMap(file -> file.kind() == FilePatch.Kind.COPY
                        ? Stream.of(PatchPlan.destination(tree, file))
                        : Stream.of(PatchPlan.source(tree, file), PatchPlan.destination(tree, file)))
                .distinct()
                .map(location -> Target.of(location, expected.get(location)))
                .toList();
    }

    @Override
    protected List<Location> sources(WorkingTree tree, Input input) {
        return PatchParser.parse(input.patch()).stream()
                .filter(file -> file.kind() == FilePatch.Kind.COPY)
                .map(file -> PatchPlan.source(tree, file))
                .toList();
    }

    @Override
    protected List<Change> plan(WorkingTree tree, Input input) {
        return PatchPlan.changes(tree, PatchParser.parse(input.patch()));
    }
}
