package air.files.patch;

import air.files.backups.Version;
import air.files.disk.Bytes;
import air.files.disk.FileState;
import air.files.git.Delta;
import air.files.git.GitObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;

/**
 * The data of {@code git diff --binary}.
 *
 * @param data the new content, or a delta that makes it from the old
 * @param oldBlob the id of the content that it was made for
 */
record BinaryHunk(boolean isDelta, Bytes data, String oldBlob) {
    static final String MARK = "GIT binary patch";

    private static final Pattern HEADER = Pattern.compile("(literal|delta) ([0-9]{1,9})");
    /** The letters, from A for 1, also give the number of bytes on a line. */
    private static final String BASE_85 =
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

    /** Reads what follows the {@link #MARK}, up to the reverse hunk. */
    static BinaryHunk read(PatchLines lines, String oldBlob) {
        int start = lines.number();
        Matcher header = HEADER.matcher(lines.next());
        if (!header.matches() || oldBlob.length() != GitObject.NO_ID.length()) {
            throw lines.malformed(start, "a binary patch must be as `git diff --binary` writes it, with SHA-1 ids");
        }
        int size = Integer.parseInt(header.group(2));
        FileState.requireWithinLimit("the binary patch at line " + start, size);
        var deflated = new ByteArrayOutputStream();
        while (!lines.peek().isEmpty()) {
            decode(lines, deflated);
        }
        try (var in = new InflaterInputStream(new ByteArrayInputStream(deflated.toByteArray()))) {
            Bytes data = Bytes.of(in.readNBytes(size + 1));
            if (data.size() != size) {
                throw new IOException("it has another size than it states");
            }
            return new BinaryHunk(header.group(1).equals("delta"), data, oldBlob);
        } catch (IOException e) {
            throw lines.malformed(start, "the binary data is damaged: " + e.getMessage());
        }
    }

    Bytes applyTo(FileState file) throws IOException {
        if (!Version.of(file).blob().equals(oldBlob)) {
            throw new IOException("the binary patch was made for other content");
        }
        return isDelta ? Delta.apply(file.content(), data) : data;
    }

    private static void decode(PatchLines lines, ByteArrayOutputStream out) {
        String line = lines.peek();
        int length = BASE_85.indexOf(line.charAt(0)) - 9;
        int words = (length + 3) / 4;
        if (length < 1 || line.length() != 1 + 5 * words || line.chars().anyMatch(c -> BASE_85.indexOf(c) < 0)) {
            throw lines.malformed("this is no line of binary data");
        }
        ByteBuffer bytes = ByteBuffer.allocate(4 * words);
        for (int at = 1; at < line.length(); at += 5) {
            bytes.putInt(line.substring(at, at + 5).chars().reduce(0, (word, c) -> word * 85 + BASE_85.indexOf(c)));
        }
        out.write(bytes.array(), 0, length);
        lines.next();
    }
}
