package air.spi.tools;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The role and the task's scope under which calls are made. It is immutable. Globs are relative to the working root. */
public final class Mandate {
    private final Role role;
    private final @Nullable String taskId;
    private final List<String> allowedPaths;
    private final List<String> deniedPaths;

    private Mandate(Role role, @Nullable String taskId, List<String> allowedPaths, List<String> deniedPaths) {
        this.role = role;
        this.taskId = taskId;
        this.allowedPaths = List.copyOf(allowedPaths);
        this.deniedPaths = List.copyOf(deniedPaths);
    }

    /** A role, with no task and no limit on paths. */
    public static Mandate of(Role role) {
        return new Mandate(role, null, List.of(), List.of());
    }

    /** This mandate, for a task. */
    public Mandate forTask(String id) {
        return new Mandate(role, id, allowedPaths, deniedPaths);
    }

    /** This mandate, with writing blocked outside these globs. An empty list sets no limit. */
    public Mandate allowing(List<String> globs) {
        return new Mandate(role, taskId, globs, deniedPaths);
    }

    /** This mandate, with reading and writing blocked inside these globs. */
    public Mandate denying(List<String> globs) {
        return new Mandate(role, taskId, allowedPaths, globs);
    }

    /** The role. */
    public Role role() {
        return role;
    }

    /** The task, if there is one. */
    public Optional<String> taskId() {
        return Optional.ofNullable(taskId);
    }

    /** See {@link #allowing}. */
    public List<String> allowedPaths() {
        return allowedPaths;
    }

    /** See {@link #denying}. */
    public List<String> deniedPaths() {
        return deniedPaths;
    }
}
