package air.host.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Documents;
import air.host.json.JsonSchema;
import air.host.json.Lazy;
import air.host.json.Positions;
import air.host.project.Disk;
import air.spi.Document;
import air.spi.MalformedDocumentException;
import air.spi.Mistake;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** A plugin's own kind of file, such as a chain, whose mistakes are told as a manifest's are. */
public final class WrittenFile implements Document {

    private final String name;
    private final byte[] bytes;
    private final int mebibytes;
    private final JsonNode json;
    private final Supplier<Positions> positions;

    private WrittenFile(String name, byte[] bytes, int mebibytes) {
        this.mebibytes = mebibytes;
        this.name = name;
        this.bytes = bytes;
        this.positions = Lazy.of(() -> Documents.positions(name, bytes));
        SourceFile source = parse();
        this.json = source.root()
                .orElseThrow(
                        () -> new MalformedDocumentException(source.mistakes().get(0)))
                .node();
    }

    public static Document read(Path file) {
        return read(file, Documents.USUAL_MEBIBYTES);
    }

    public static Document read(Path file, int mebibytes) {
        if (!Files.isRegularFile(file)) {
            throw new AirException(ErrorKinds.USAGE, "there is no file " + file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new WrittenFile(file.toString(), Documents.bytes(file.toString(), in, mebibytes), mebibytes);
        } catch (IOException e) {
            throw Disk.failure("read " + file, e);
        }
    }

    public static Document read(Path file, String text) {
        return new WrittenFile(file.toString(), text.getBytes(UTF_8), Documents.USUAL_MEBIBYTES);
    }

    @Override
    public JsonNode json() {
        return json;
    }

    @Override
    public Mistake mistakeAt(String pointer, String message) {
        Positions.Position position = positions.get().ofValue(pointer);
        return new Mistake(name, position.line(), position.column(), message);
    }

    @Override
    public List<Mistake> check(JsonNode schema) {
        var shape = new Shape(JsonSchema.of(schema));
        if (shape.schema().check(json, "").isEmpty()) {
            return List.of();
        }
        // Explaining mends misspelt keys as it goes, so it gets a tree of its own.
        SourceFile source = parse();
        shape.check(source.root().orElseThrow());
        return source.mistakes();
    }

    private SourceFile parse() {
        try {
            return new SourceFile(name, new ByteArrayInputStream(bytes), mebibytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
