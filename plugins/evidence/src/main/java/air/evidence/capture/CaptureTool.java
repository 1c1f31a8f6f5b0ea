package air.evidence.capture;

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
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code network.capture}: the packets that pass while a command runs. */
public final class CaptureTool implements Tool<CaptureTool.Input> {

    public record Input(
            String filter,
            String command,
            Path cwd,
            @JsonProperty("interface") @Nullable String device,
            double timeout,
            long maxBytes) {
        ShellLine line() {
            return new ShellLine(command, cwd);
        }

        String deviceOrLoopback() throws IOException {
            return device == null ? Tcpdump.loopback() : device;
        }
    }

    record Output(
            long packets,
            long bytes,
            long dropped,
            boolean truncated,
            List<Listing.Conversation> conversations,
            int exitCode,
            boolean timedOut,
            String pcapArtifactId,
            String listingArtifactId,
            String outputArtifactId,
            String evidenceId,
            String text) {}

    /** The command's result, and the end of its output. */
    private record Ran(ProcessResult result, String output, long dropped) {}

    @Override
    public Effects prepare(PrepareRequest<Input> request) throws IOException {
        Input input = request.input();
        List<String> capture = List.of(Tcpdump.PROGRAM, "-i", input.deviceOrLoopback(), "--", input.filter());
        return input.line().besides(Effects.none().running(capture), request);
    }

    @Override
    public Output run(ToolRequest<Input> request) throws IOException, InterruptedException {
        Programs.require(request, Tcpdump.PROGRAM);
        try (Scratch scratch = Scratch.of(request)) {
            Path file = scratch.file("capture.pcap");
            Ran ran = capture(request, file);
            return report(request, ran, new Pcap(file, request.input().maxBytes()));
        }
    }

    private static Ran capture(ToolRequest<Input> request, Path file) throws IOException, InterruptedException {
        Input input = request.input();
        ProcessSpec spec = input.line().spec(request).withTimeout(Seconds.toDuration(input.timeout()));
        try (var tcpdump = new Tcpdump(request, input.deviceOrLoopback(), input.filter(), file)) {
            tcpdump.awaitLive();
            try (Background command = Background.start(request, spec)) {
                ProcessResult result = command.awaitEnd(() -> tcpdump.stopBeyond(input.maxBytes()));
                tcpdump.drain(input.maxBytes());
                return new Ran(result, command.output(), tcpdump.dropped());
            }
        }
    }

    private static Output report(ToolRequest<Input> request, Ran ran, Pcap pcap) throws IOException {
        Input input = request.input();
        ProcessResult result = ran.result();
        Artifact stored = request.artifacts().store("pcap", "capture.pcap", pcap::copyTo);
        String claim = "%d packet%s of %d bytes matched `%s` on %s while `%s` ran, which %s"
                .formatted(
                        pcap.packets(),
                        pcap.packets() == 1 ? "" : "s",
                        pcap.bytes(),
                        input.filter(),
                        input.deviceOrLoopback(),
                        input.command(),
                        result.timedOut()
                                ? "was stopped after "
                                        + Seconds.toDuration(input.timeout()).toMillis() + " ms"
                                : "exited with code " + result.exitCode());
        String gaps = (pcap.truncated() ? "; the capture ended early, at max_bytes" : "")
                + (ran.dropped() > 0 ? "; the kernel dropped " + ran.dropped() + " more" : "");
        String evidence =
                request.findings().record(new Evidence("packet_capture", claim + gaps, stored, result.commandRunId()));
        Listing listing = Listing.of(request, stored);
        return new Output(
                pcap.packets(),
                pcap.bytes(),
                ran.dropped(),
                pcap.truncated(),
                listing.conversations(),
                result.exitCode(),
                result.timedOut(),
                stored.id(),
                listing.whole().id(),
                result.output().id(),
                evidence,
                claim + gaps + ".\n" + listing.toText() + ShellLine.quote(ran.output())
                        + "The pcap, which is not masked, is " + stored.file() + "\n");
    }
}
