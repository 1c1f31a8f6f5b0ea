package air.files.git;

import air.files.disk.Bytes;
import air.files.disk.FileState;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.InflaterInputStream;

/** Reads a pack with an index of version 2. Air writes none, but a user's {@code git gc} moves all objects into one. */
final class Pack {
    private static final long INDEX_SIGNATURE = 0xff744f6300000002L;
    private static final int ID_BYTES = 20;
    private static final int IDS_START = 8 + 256 * 4;
    /** In the order of their numbers, from 1. */
    private static final List<GitObject.Type> TYPES =
            List.of(GitObject.Type.COMMIT, GitObject.Type.TREE, GitObject.Type.BLOB, GitObject.Type.TAG);

    private static final int DELTA_BY_OFFSET = 6;
    private static final int DELTA_BY_ID = 7;
    private static final int MOST_DELTAS = 4095;

    private final Path file;
    private final byte[] index;
    private final int count;

    Pack(Path indexFile) throws IOException {
        file = Path.of(indexFile.toString().replaceFirst("idx$", "pack"));
        index = Files.readAllBytes(indexFile);
        if (index.length < IDS_START || ByteBuffer.wrap(index).getLong() != INDEX_SIGNATURE) {
            throw new IOException(indexFile + " is not a pack index of version 2");
        }
        count = intAt(IDS_START - 4);
        if (count < 0 || IDS_START + count * (ID_BYTES + 8L) > index.length) {
            throw new IOException(indexFile + " is cut short");
        }
    }

    Optional<GitObject> find(String id) throws IOException {
        Optional<Long> offset = offsetOf(HexFormat.of().parseHex(id));
        return offset.isEmpty() ? Optional.empty() : Optional.of(read(offset.get()));
    }

    private Optional<Long> offsetOf(byte[] id) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int at = IDS_START + middle * ID_BYTES;
            int order = Arrays.compareUnsigned(index, at, at + ID_BYTES, id, 0, ID_BYTES);
            if (order == 0) {
                return Optional.of(offsetAt(middle));
            }
            low = order < 0 ? middle + 1 : low;
            high = order > 0 ? middle : high;
        }
        return Optional.empty();
    }

    /** After the ids come their checksums, their offsets, and the offsets that need more than 31 bits. */
    private long offsetAt(int position) {
        int offsets = IDS_START + count * (ID_BYTES + 4);
        int offset = intAt(offsets + position * 4);
        return offset >= 0
                ? offset
                : ByteBuffer.wrap(index).getLong(offsets + count * 4 + (offset & Integer.MAX_VALUE) * 8);
    }

    private int intAt(int position) {
        return ByteBuffer.wrap(index).getInt(position);
    }

    private GitObject read(long start) throws IOException {
        var deltas = new ArrayDeque<Bytes>();
        long offset = start;
        while (deltas.size() <= MOST_DELTAS) {
            try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())))) {
                in.skipNBytes(offset);
                int first = in.readUnsignedByte();
                long size = (first & 0x0f) | (first < 0x80 ? 0 : Delta.readSize(in) << 4);
                int type = (first >> 4) & 7;
                switch (type) {
                    case DELTA_BY_OFFSET -> offset -= readDistance(in);
                    case DELTA_BY_ID ->
                        offset = offsetOf(in.readNBytes(ID_BYTES)).orElseThrow(this::damaged);
                    case 1, 2, 3, 4 -> {
                        Bytes content = inflate(in, size);
                        for (Bytes delta : deltas) {
                            content = Delta.apply(content, delta);
                        }
                        return new GitObject(TYPES.get(type - 1), content);
                    }
                    default -> throw damaged();
                }
                deltas.push(inflate(in, size));
            }
        }
        throw damaged();
    }

    private static long readDistance(DataInputStream in) throws IOException {
        long distance = -1;
        int next;
        do {
            next = in.readUnsignedByte();
            distance = ((distance + 1) << 7) | (next & 0x7f);
        } while (next >= 0x80);
        return distance;
    }

    private Bytes inflate(InputStream in, long size) throws IOException {
        if (size < 0 || size > FileState.MOST_BYTES) {
            throw damaged();
        }
        try (var inflated = new InflaterInputStream(in)) {
            return Bytes.of(inflated.readNBytes((int) size));
        }
    }

    private IOException damaged() {
        return new IOException(file + " is damaged");
    }
}
