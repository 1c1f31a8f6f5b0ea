package air.cpp.steps;

import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the C++ tools share: they settle their options and their build folder, and ask to write there. */
public abstract class CppTool implements Tool<Options> {
    CppTool() {}

    @Override
    public final Effects prepare(PrepareRequest<Options> request) throws IOException {
        Path root = request.workingRoot();
        if (!Files.exists(root.resolve("CMakeLists.txt"))) {
            throw new AirException(
                    ErrorKinds.USAGE, "there is no CMakeLists.txt in " + root + "; name the project with -C");
        }
        Options options = request.input().over(request.config(Options.class));
        return request.declaredEffects().writing(options.folderIn(root).path());
    }

    @Override
    public final Verification run(ToolRequest<Options> request) throws IOException {
        Options options = request.input().over(request.config(Options.class));
        return run(new Job(request, options, options.folderIn(request.workingRoot())));
    }

    abstract Verification run(Job job) throws IOException;
}
