package air.files.git;

import air.files.disk.Bytes;
import air.files.disk.Disk;
import air.files.disk.FileState;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A repository's folder of objects. What it gives has been checked against its id. */
final class ObjectStore {
    private static final Pattern HEADER = Pattern.compile("(commit|tree|blob|tag) [0-9]+\\x00");
    private static final int MOST_HEADER_BYTES = 32;

    private final Path folder;
    private final Map<Path, Pack> packs = new HashMap<>();

    ObjectStore(Path folder) {
        this.folder = folder;
    }

    GitObject read(String id) throws IOException {
        GitObject object = Files.isRegularFile(fileOf(id)) ? readLoose(id) : readPacked(id);
        if (!object.id().equals(id)) {
            throw new IOException("the object " + id + " is damaged");
        }
        return object;
    }

    /** Stores objects for good. Each step is taken for all before the next, so that the disk can join their syncs. */
    void write(Collection<GitObject> objects) throws IOException {
        var staged = new HashMap<Path, Path>();
        try {
            for (GitObject object : objects) {
                String id = object.id();
                Path file = fileOf(id);
                if (!staged.containsKey(file) && !holdsLoose(id)) {
                    // Git's own clean-up knows this prefix.
                    Path temporary = Files.createDirectories(file.getParent()).resolve("tmp_obj_" + id);
                    staged.put(file, temporary);
                    deflate(object, temporary);
                }
            }
            for (Path temporary : staged.values()) {
                Disk.sync(temporary);
            }
            var folders = new ArrayList<>(List.of(folder));
            for (var entry : staged.entrySet()) {
                Disk.rename(entry.getValue(), entry.getKey());
                folders.add(entry.getKey().getParent());
            }
            Disk.syncFolders(folders);
        } catch (IOException e) {
            for (Path temporary : staged.values()) {
                Files.deleteIfExists(temporary);
            }
            throw e;
        }
    }

    private boolean holdsLoose(String id) {
        try {
            return Files.isRegularFile(fileOf(id)) && readLoose(id).id().equals(id);
        } catch (IOException damaged) {
            return false;
        }
    }

    private static void deflate(GitObject object, Path file) throws IOException {
        var deflater = new Deflater(Deflater.BEST_SPEED);
        try (var out = new DeflaterOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), deflater)) {
            out.write(object.header());
            out.write(object.content().toArray());
        } finally {
            deflater.end();
        }
    }

    private GitObject readLoose(String id) throws IOException {
        try (var in = new InflaterInputStream(new BufferedInputStream(Files.newInputStream(fileOf(id))))) {
            String raw = Bytes.of(in.readNBytes(MOST_HEADER_BYTES + FileState.MOST_BYTES))
                    .raw();
            Matcher header = HEADER.matcher(raw);
            if (!header.lookingAt()) {
                throw new IOException("the object " + id + " is damaged");
            }
            return new GitObject(
                    GitObject.Type.valueOf(header.group(1).toUpperCase(Locale.ROOT)),
                    new Bytes(raw.substring(header.end())));
        }
    }

    private GitObject readPacked(String id) throws IOException {
        Path packFolder = folder.resolve("pack");
        if (packs.isEmpty() && Files.isDirectory(packFolder)) {
            try (DirectoryStream<Path> indexes = Files.newDirectoryStream(packFolder, "*.idx")) {
                for (Path index : indexes) {
                    packs.put(index, new Pack(index));
                }
            }
        }
        for (Pack pack : packs.values()) {
            Optional<GitObject> found = pack.find(id);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new IOException("the object " + id + " is missing");
    }

    private Path fileOf(String id) {
        return folder.resolve(id.substring(0, 2)).resolve(id.substring(2));
    }
}
