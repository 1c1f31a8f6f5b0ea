package air.files.read;

import air.files.changes.Observations;
import air.files.disk.Bytes;
import air.files.disk.Failure;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.files.text.Conventions;
import air.spi.Tool;
import air.spi.ToolRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code fs.read}: gives a page of a file of any size, and records that its content was seen. */
public final class ReadTool implements Tool<ReadTool.Input> {
    public static final String NAME = "fs.read";

    private static final int CHUNK_BYTES = 1 << 16;

    /** See the tool's schema. */
    public record Input(String path, long offset, long limit) {}

    record Output(
            String path,
            String content,
            String sha256,
            long sizeBytes,
            boolean binary,
            @Nullable Long totalLines,
            @Nullable Long nextOffset,
            @Nullable String note) {}

    @Override
    public Object run(ToolRequest<Input> request) throws IOException {
        Input input = request.input();
        var tree = new WorkingTree(request);
        Location location = tree.follow(input.path());
        tree.requireOpenable(location);

        MessageDigest digest = Bytes.digest("SHA-256");
        var page = new LinePage(input.offset(), input.limit());
        long size = 0;
        boolean binary = false;
        try (InputStream in = Files.newInputStream(location.file())) {
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                request.cancellation().throwIfCancelled();
                Bytes bytes = Bytes.of(chunk);
                binary |= size == 0 && bytes.isBinary();
                if (!binary) {
                    page.accept(size == 0 ? Conventions.withoutBom(bytes.raw()) : bytes.raw());
                }
                digest.update(chunk);
                size += chunk.length;
            }
        }
        if (!binary && input.offset() > Math.max(1, page.totalLines())) {
            throw new Failure("offset " + input.offset() + " is past the end of " + location.name()
                    + ", whose last line is " + page.totalLines());
        }
        String sha256 = HexFormat.of().formatHex(digest.digest());
        request.events().emit(List.of(Observations.of(request, location, sha256)));
        if (binary) {
            String note = location.name() + " is a binary file of " + size + " bytes, so its content is not shown.";
            return new Output(location.name(), "", sha256, size, true, null, null, note);
        }
        return new Output(
                location.name(), page.text(), sha256, size, false, page.totalLines(), page.nextOffset(), page.note());
    }
}
