package air.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.tools.Effects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs a shell line that nobody is there to answer. */
final class ShellTool implements Tool<ShellTool.Input> {

    /** Linux's limit for one argument. */
    private static final int MAX_LINE_BYTES = (128 << 10) - 1;

    private static final Map<String, String> UNATTENDED = Map.ofEntries(
            Map.entry("PAGER", "cat"),
            Map.entry("GIT_PAGER", "cat"),
            Map.entry("MANPAGER", "cat"),
            Map.entry("EDITOR", "false"),
            Map.entry("VISUAL", "false"),
            // Git takes the message that it proposed, so a rebase can go on, and it gives up on an empty one.
            Map.entry("GIT_EDITOR", "true"),
            Map.entry("GIT_SEQUENCE_EDITOR", "true"),
            Map.entry("GIT_TERMINAL_PROMPT", "0"),
            Map.entry("GIT_ASKPASS", ""),
            Map.entry("GCM_INTERACTIVE", "never"),
            Map.entry("SSH_ASKPASS_REQUIRE", "never"),
            Map.entry("DEBIAN_FRONTEND", "noninteractive"),
            // Otherwise cd could lead to another folder than the one that was permitted.
            Map.entry("CDPATH", ""));

    record Input(String command, Path cwd, long timeoutMs) {}

    @Override
    public Effects prepare(PrepareRequest<Input> request) {
        String line = request.input().command();
        if (line.indexOf('\0') >= 0) {
            throw new AirException(ErrorKinds.USAGE, "a command cannot hold a NUL character");
        }
        if (line.getBytes(UTF_8).length > MAX_LINE_BYTES) {
            throw new AirException(
                    ErrorKinds.USAGE, "a command must be shorter than 128 KiB; write it to a file, and run that");
        }
        String shell = request.findProgram("bash").isPresent() ? "bash" : "sh";
        return Effects.none()
                .running(List.of(shell, "-c", line), request.input().cwd());
    }

    @Override
    public Output run(ToolRequest<Input> request) throws IOException {
        Input input = request.input();
        ProcessSpec spec = ProcessSpec.of(request.permitted().launches().get(0).command())
                .in(input.cwd())
                .withTimeout(Duration.ofMillis(input.timeoutMs()));
        UNATTENDED.forEach(spec::withVariable);

        ProcessResult result = request.processes().run(spec);
        Output output = Output.of(result, request.cancellation());
        if (result.timedOut()) {
            String message = "the command was stopped at its limit of " + input.timeoutMs()
                    + " ms, which timeout_ms can raise; " + output.lastWords();
            throw new AirException(
                    AirError.of(ErrorKinds.TIMEOUT, message)
                            .withDetail(request.json().write(output)),
                    null);
        }
        return output;
    }
}
