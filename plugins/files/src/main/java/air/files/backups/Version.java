package air.files.backups;

import air.files.disk.FileState;
import air.files.git.GitObject;

/**
 * Names a {@link FileState} without holding its content.
 *
 * @param mode with all permission bits, of which git's trees keep only one
 */
public record Version(int mode, String blob) {
    public static final Version ABSENT = new Version(0, GitObject.NO_ID);

    public static Version of(FileState state) {
        return state.exists()
                ? new Version(state.mode(), GitObject.blob(state.content()).id())
                : ABSENT;
    }

    public boolean exists() {
        return mode != 0;
    }
}
