package air.files.git;

import air.files.disk.Bytes;
import air.files.disk.FileState;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;

/** Git's delta format, which packs and binary patches share: instructions that copy from a base or insert bytes. */
public final class Delta {
    private static final int MORE = 0x80;

    private Delta() {}

    public static Bytes apply(Bytes base, Bytes delta) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(delta.toArray()));
        long baseSize = readSize(in);
        long size = readSize(in);
        if (baseSize != base.size() || size > FileState.MOST_BYTES) {
            throw new IOException("a delta was made for other content");
        }
        var out = new StringBuilder();
        while (in.available() > 0 && out.length() <= size) {
            int instruction = in.readUnsignedByte();
            if ((instruction & MORE) == 0) {
                out.append(Bytes.of(in.readNBytes(instruction)).raw());
                continue;
            }
            long offset = readSparse(in, instruction, 4);
            long length = readSparse(in, instruction >> 4, 3);
            long end = offset + (length == 0 ? 0x10000 : length);
            if (end > base.size()) {
                throw new IOException("a delta copies from outside its base");
            }
            out.append(base.raw(), (int) offset, (int) end);
        }
        if (out.length() != size) {
            throw new IOException("a delta does not give the size that it states");
        }
        return new Bytes(out.toString());
    }

    /** Seven bits a byte, the lowest first. */
    static long readSize(DataInputStream in) throws IOException {
        long size = 0;
        int shift = 0;
        int next;
        do {
            next = in.readUnsignedByte();
            size |= (long) (next & ~MORE) << shift;
            shift += 7;
        } while ((next & MORE) != 0);
        return size;
    }

    /** A number of which only the bytes that a mask names are written, the lowest first. */
    private static long readSparse(DataInputStream in, int mask, int bytes) throws IOException {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            if ((mask & (1 << i)) != 0) {
                value |= (long) in.readUnsignedByte() << (8 * i);
            }
        }
        return value;
    }
}
