package air.scan;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;

/** Writes entries as JSON, one a line. Each thread has its own, which hands whole lines to the stream that all share. */
final class Inventory implements AutoCloseable {

    private static final int PAGE_BYTES = 1 << 18;
    private static final char UNDECODABLE = '\ufffd';

    // Every line has these, so they are encoded once.
    private static final SerializedString PATH = new SerializedString("path");
    private static final SerializedString TYPE = new SerializedString("type");
    private static final SerializedString SIZE = new SerializedString("size");
    private static final SerializedString MODE = new SerializedString("mode");
    private static final SerializedString MTIME = new SerializedString("mtime_ms");

    private final Path root;
    private final OutputStream shared;
    private final ByteArrayOutputStream page = new ByteArrayOutputStream();
    private final JsonGenerator json;

    Inventory(Path root, OutputStream shared) throws IOException {
        this.root = root;
        this.shared = shared;
        this.json = new JsonFactory().setRootValueSeparator(null).createGenerator(page);
    }

    void add(List<Entry> entries) throws IOException {
        for (Entry entry : entries) {
            write(entry);
        }
        if (page.size() >= PAGE_BYTES) {
            handOver();
        }
    }

    @Override
    public void close() throws IOException {
        handOver();
        json.close();
    }

    private void handOver() throws IOException {
        json.flush();
        synchronized (shared) {
            page.writeTo(shared);
        }
        page.reset();
    }

    private void write(Entry entry) throws IOException {
        json.writeStartObject();
        json.writeFieldName(PATH);
        json.writeString(entry.path());
        json.writeFieldName(TYPE);
        json.writeString(entry.type().word);
        PosixFileAttributes attributes = entry.attributes();
        if (attributes != null) {
            json.writeFieldName(SIZE);
            json.writeNumber(attributes.size());
            json.writeFieldName(MODE);
            json.writeString(mode(attributes));
            json.writeFieldName(MTIME);
            json.writeNumber(attributes.lastModifiedTime().toMillis());
        }
        if (entry.path().indexOf(UNDECODABLE) >= 0) {
            json.writeStringField("path_bytes", percentEncoded(root.relativize(entry.file())));
        }
        Path target = entry.target();
        if (target != null) {
            json.writeStringField("target", target.toString());
            if (target.toString().indexOf(UNDECODABLE) >= 0) {
                json.writeStringField("target_bytes", percentEncoded(target));
            }
        }
        if (entry.error() != null) {
            json.writeStringField("error", entry.error());
        }
        if (entry.warning() != null) {
            json.writeStringField("warning", entry.warning());
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    /** A URI is the only form in which Java gives away a path's bytes. */
    private String percentEncoded(Path path) {
        String absolute = root.getRoot().resolve(path).toUri().getRawPath().replaceFirst("/$", "");
        return path.isAbsolute() ? absolute : absolute.substring(1);
    }

    @SuppressWarnings("EnumOrdinal") // The permissions are declared in the order of their bits.
    private static String mode(PosixFileAttributes attributes) {
        int bits = 0;
        for (PosixFilePermission permission : attributes.permissions()) {
            bits |= 0400 >> permission.ordinal();
        }
        return Integer.toOctalString(bits);
    }
}
