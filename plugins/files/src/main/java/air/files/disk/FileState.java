package air.files.disk;

/**
 * What stands at a path: a file, a symbolic link, or neither.
 *
 * @param mode the type and permission bits, as {@code stat} gives them; 0 if there is nothing
 * @param content a file's bytes, or a link's target
 */
public record FileState(int mode, Bytes content) {
    public static final FileState ABSENT = new FileState(0, Bytes.EMPTY);
    public static final int MOST_BYTES = 64 << 20;

    public static final int LINK = 0120000;
    public static final int GIT_FILE = 0100644;
    public static final int GIT_EXECUTABLE = 0100755;

    private static final int REGULAR = 0100000;
    private static final int PERMISSIONS = 07777;

    public static FileState file(int permissions, Bytes content) {
        return new FileState(REGULAR | (permissions & PERMISSIONS), content);
    }

    public static void requireWithinLimit(String name, long size) {
        if (size > MOST_BYTES) {
            throw new Failure(name + " is too large: " + size + " bytes, and the limit for a changed file is 64 MiB");
        }
    }

    public boolean exists() {
        return mode != 0;
    }

    public boolean isLink() {
        return mode == LINK;
    }

    public int permissions() {
        return mode & PERMISSIONS;
    }

    /** The mode as git records it, which keeps only whether the owner may execute. */
    public int gitMode() {
        if (isLink()) {
            return LINK;
        }
        return (mode & 0100) == 0 ? GIT_FILE : GIT_EXECUTABLE;
    }

    public FileState with(Bytes newContent) {
        return new FileState(mode, newContent);
    }

    /** Executable by all who may read it, or by nobody. */
    public FileState executable(boolean executable) {
        return new FileState(executable ? mode | ((mode & 0444) >> 2) : mode & ~0111, content);
    }
}
