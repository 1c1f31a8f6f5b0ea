package air.engine.calls;

import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the session's files. */
final class Artifacts {

    private Artifacts() {}

    static byte[] read(Request request, String id) {
        return end(request, id, Integer.MAX_VALUE);
    }

    static byte[] end(Request request, String id, int mostBytes) {
        Path file = request.artifacts()
                .find(id)
                .orElseThrow(() -> new AirException(ErrorKinds.STORAGE, "there is no artifact " + id))
                .file();
        try (var in = new FileInputStream(file.toFile())) {
            in.skipNBytes(Math.max(0, Files.size(file) - mostBytes));
            return in.readNBytes(mostBytes);
        } catch (IOException e) {
            throw new AirException(ErrorKinds.STORAGE, "cannot read the artifact " + id + ": " + e.getMessage(), e);
        }
    }
}
