package air.files.patch;

import static java.util.stream.Collectors.toSet;

import air.files.backups.Change;
import air.files.disk.Bytes;
import air.files.disk.Disk;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.files.text.Conventions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Applies a patch to files in memory. */
final class PatchPlan {
    private final WorkingTree tree;
    private final Map<Location, FileState> states = new LinkedHashMap<>();
    private final Map<Location, Location> movedFrom = new HashMap<>();
    private final List<Rejections.Rejected> rejected = new ArrayList<>();

    private PatchPlan(WorkingTree tree) {
        this.tree = tree;
    }

    static List<Change> changes(WorkingTree tree, List<FilePatch> files) {
        var plan = new PatchPlan(tree);
        // Old names are given up first, so that files can trade names.
        files.stream()
                .filter(file -> file.kind() == FilePatch.Kind.RENAME)
                .forEach(file -> plan.states.put(source(tree, file), FileState.ABSENT));
        files.forEach(plan::apply);
        if (!plan.rejected.isEmpty()) {
            throw new Rejections(plan.rejected);
        }
        plan.requireNoPathThroughChangedLink(files);
        return plan.states.entrySet().stream()
                .map(entry -> new Change(
                        entry.getKey(),
                        tree.read(entry.getKey()),
                        entry.getValue(),
                        Optional.ofNullable(plan.movedFrom.get(entry.getKey()))))
                .toList();
    }

    /** New text goes where a link leads. Creating, deleting and renaming concern the link itself. */
    static Location source(WorkingTree tree, FilePatch file) {
        return file.kind() == FilePatch.Kind.MODIFY && !file.isAboutLink()
                ? tree.follow(file.oldPath())
                : tree.entry(file.oldPath());
    }

    static Location destination(WorkingTree tree, FilePatch file) {
        return file.kind() == FilePatch.Kind.MODIFY ? source(tree, file) : tree.entry(file.newPath());
    }

    private void apply(FilePatch file) {
        Location source = source(tree, file);
        Location destination = destination(tree, file);
        FileState before = switch (file.kind()) {
            case CREATE -> FileState.ABSENT;
            case MODIFY, DELETE -> current(source);
            case RENAME, COPY -> tree.read(source);
        };
        boolean creates = file.kind() == FilePatch.Kind.CREATE
                || (file.kind() == FilePatch.Kind.MODIFY && file.startsFromNothing());
        if (!before.exists() && !creates) {
            reject(
                    file,
                    file.oldPath()
                            + (tree.read(source).exists()
                                    ? " is renamed or deleted by another part of the patch."
                                    : " does not exist."));
        } else if (file.kind() != FilePatch.Kind.MODIFY
                && file.kind() != FilePatch.Kind.DELETE
                && current(destination).exists()) {
            reject(file, file.newPath() + " already exists.");
        } else if (before.exists() && file.mode().isPresent() && file.isAboutLink() != before.isLink()) {
            reject(
                    file,
                    file.oldPath() + (before.isLink() ? " is" : " is not") + " a symbolic link, unlike in the patch.");
        } else {
            patched(file, before).ifPresent(content -> states.put(destination, result(file, before, content)));
            if (file.kind() == FilePatch.Kind.RENAME) {
                movedFrom.put(destination, source);
            }
        }
    }

    private Optional<Bytes> patched(FilePatch file, FileState before) {
        int earlier = rejected.size();
        try {
            Bytes content = file.binary().isPresent()
                    ? file.binary().get().applyTo(before)
                    : HunkPlacer.apply(
                            before.content(),
                            file.hunks(),
                            (hunk, reason) -> rejected.add(new Rejections.Rejected(
                                    file, List.of(hunk), file.oldPath() + ", hunk " + hunk.header() + ": " + reason)));
            return Optional.of(content).filter(whole -> rejected.size() == earlier);
        } catch (IOException e) {
            reject(file, file.oldPath() + ": " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    private FileState result(FilePatch file, FileState before, Bytes content) {
        if (file.kind() == FilePatch.Kind.DELETE) {
            if (!Conventions.withoutBom(content.raw()).isEmpty()) {
                reject(file, file.oldPath() + " is to be deleted, but the patch does not remove all its lines.");
            }
            return FileState.ABSENT;
        }
        if (file.isAboutLink() || before.isLink()) {
            if (content.size() == 0 || content.isBinary()) {
                reject(file, file.newPath() + " is to be a symbolic link, but has no valid target.");
                return before;
            }
            // Java drops doubled slashes from a link's target.
            return new FileState(
                    FileState.LINK, Bytes.utf8(Disk.asLinkTarget(content.text()).toString()));
        }
        FileState after = before.exists() ? before.with(content) : tree.newFile(content);
        return file.setsMode() ? after.executable((file.mode().orElseThrow() & 0100) != 0) : after;
    }

    /** Paths were resolved before the patch, so one through a link that it changes would land in the wrong place. */
    private void requireNoPathThroughChangedLink(List<FilePatch> files) {
        Set<Path> links = states.keySet().stream()
                .filter(location -> tree.read(location).isLink())
                .map(Location::file)
                .collect(toSet());
        for (FilePatch file : files) {
            if (Disk.ancestors(tree.root().file().resolve(file.newPath()).normalize())
                    .anyMatch(links::contains)) {
                throw new Failure("nothing was changed: " + file.newPath()
                        + " lies behind a symbolic link that the patch changes; change the link in a patch of its own");
            }
        }
    }

    private FileState current(Location location) {
        FileState planned = states.get(location);
        return planned == null ? tree.read(location) : planned;
    }

    private void reject(FilePatch file, String reason) {
        rejected.add(new Rejections.Rejected(file, file.hunks(), reason));
    }
}
