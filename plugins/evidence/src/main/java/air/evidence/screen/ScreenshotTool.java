package air.evidence.screen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import air.evidence.programs.Background;
import air.evidence.programs.Programs;
import air.evidence.programs.Scratch;
import air.evidence.programs.ShellLine;
import air.evidence.time.Seconds;
import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.artifacts.Artifact;
import air.spi.evidence.Evidence;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.tools.Effects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code gui.screenshot}: what a program draws on a display of its own. */
public final class ScreenshotTool implements Tool<ScreenshotTool.Input> {

    public record Input(
            String command,
            Path cwd,
            int width,
            int height,
            @Nullable Double delay,
            double timeout) {
        ShellLine line() {
            return new ShellLine(command, cwd);
        }

        Duration longestWait() {
            return Seconds.toDuration(requireNonNullElse(delay, timeout));
        }
    }

    enum Status {
        DRAWN,
        CHANGING,
        BLANK,
        EXITED
    }

    record Output(
            Status status,
            @Nullable String imageArtifactId,
            @Nullable Path imagePath,
            @Nullable Integer exitCode,
            String evidenceId,
            String text) {}

    /** What was seen, and what the program had done by then. */
    private record Sight(Status status, Optional<Frame> picture, Optional<Integer> exitCode, String output) {}

    @Override
    public Effects prepare(PrepareRequest<Input> request) {
        return request.input().line().besides(Effects.none().running(List.of(Display.PROGRAM)), request);
    }

    @Override
    public Output run(ToolRequest<Input> request) throws IOException, InterruptedException {
        Programs.require(request, Display.PROGRAM);
        Sight sight = observe(request);
        String claim = describe(request.input(), sight);
        String text = claim + ".\n" + ShellLine.quote(sight.output());
        Artifact image = null;
        if (sight.picture().isPresent()) {
            byte[] png = sight.picture().get().toPng();
            image = request.artifacts().store("screenshot", "screenshot.png", out -> out.write(png));
        }
        Artifact proof = image != null
                ? image
                : request.artifacts().store("report", "screenshot.txt", out -> out.write(text.getBytes(UTF_8)));
        return new Output(
                sight.status(),
                image == null ? null : image.id(),
                image == null ? null : image.file(),
                sight.exitCode().orElse(null),
                request.findings().record(new Evidence("screenshot", claim, proof, null)),
                image == null ? text : text + "The picture is " + image.file() + "\n");
    }

    private static Sight observe(ToolRequest<Input> request) throws IOException, InterruptedException {
        Input input = request.input();
        try (Scratch scratch = Scratch.of(request);
                var display = new Display(request, scratch, input.width(), input.height())) {
            ProcessSpec spec = display.show(input.line().spec(request)).withTimeout(null);
            var watch = new Watch(display);
            try (Background program = Background.start(request, spec)) {
                program.await(input.longestWait(), () -> watch.look() && input.delay() == null);
                Optional<Integer> exitCode = program.ending().map(ProcessResult::exitCode);
                Status status;
                if (exitCode.isPresent()) {
                    status = Status.EXITED;
                } else if (watch.picture().isEmpty()) {
                    status = Status.BLANK;
                } else {
                    status = watch.isStill() ? Status.DRAWN : Status.CHANGING;
                }
                // Stopping it may flush what it has printed.
                program.stop();
                return new Sight(status, watch.picture(), exitCode, program.output());
            }
        }
    }

    private static String describe(Input input, Sight sight) {
        String what = switch (sight.status()) {
            case DRAWN -> "drew this picture";
            case CHANGING -> "was still drawing when the picture was taken";
            case BLANK -> "drew nothing in " + input.longestWait().toMillis() + " ms";
            case EXITED ->
                "exited early with code " + sight.exitCode().orElseThrow()
                        + (sight.picture().isPresent()
                                ? "; the picture is the last that it drew"
                                : ", and drew nothing");
        };
        return "`" + input.command() + "` " + what;
    }
}
