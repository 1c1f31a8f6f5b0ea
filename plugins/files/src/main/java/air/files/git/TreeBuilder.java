package air.files.git;

import air.files.disk.Bytes;
import air.files.disk.FileState;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes git's trees out of files. */
public final class TreeBuilder {
    private static final int FOLDER_MODE = 040000;

    private final Map<String, FileState> files = new HashMap<>();
    private final Map<String, TreeBuilder> folders = new HashMap<>();

    public void add(List<String> path, FileState file) {
        String name = Bytes.utf8(path.get(0)).raw();
        if (path.size() == 1) {
            files.put(name, file);
        } else {
            folders.computeIfAbsent(name, absent -> new TreeBuilder()).add(path.subList(1, path.size()), file);
        }
    }

    /** Adds all its blobs and trees to the list, and gives the id of the topmost. */
    String build(List<GitObject> objects) {
        // Git sorts by bytes, and a folder as if its name ended in a slash.
        var entries = new TreeMap<String, String>();
        files.forEach((name, file) -> {
            GitObject blob = GitObject.blob(file.content());
            objects.add(blob);
            entries.put(name, entry(file.gitMode(), name, blob.id()));
        });
        folders.forEach((name, folder) -> entries.put(name + "/", entry(FOLDER_MODE, name, folder.build(objects))));
        var tree = new GitObject(GitObject.Type.TREE, new Bytes(String.join("", entries.values())));
        objects.add(tree);
        return tree.id();
    }

    private static String entry(int mode, String name, String id) {
        return Integer.toOctalString(mode) + " " + name + "\0"
                + Bytes.of(HexFormat.of().parseHex(id)).raw();
    }
}
