package air.host.sessions;

import air.host.events.Envelopes;
import air.host.project.Disk;
import air.host.project.Project;
import java.nio.file.Path;
import java.util.List;

/** The project's list of open approvals, so that finding them opens no other session. Each is an empty file. */
public record ApprovalIndex(Project project) {
    private static final String FOLDER = "approvals";

    public record Entry(String sessionId, String id) {}

    public List<Entry> entries() {
        return Disk.list(project.local().resolve(FOLDER)).stream()
                .map(file -> String.valueOf(file.getFileName()).split("@"))
                .filter(parts -> parts.length == 2 && Envelopes.isSessionId(parts[0]))
                .map(parts -> new Entry(parts[0], parts[1]))
                .toList();
    }

    public void add(Entry entry) {
        project.makeLocal(FOLDER);
        Disk.mark(fileOf(entry));
    }

    public void remove(Entry entry) {
        Disk.deleteTree(fileOf(entry));
    }

    private Path fileOf(Entry entry) {
        return project.local().resolve(FOLDER).resolve(entry.sessionId() + "@" + entry.id());
    }
}
