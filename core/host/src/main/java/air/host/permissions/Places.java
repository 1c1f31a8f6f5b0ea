package air.host.permissions;

import java.nio.file.Path;

/** The folders that paths are judged against, with their links resolved. */
record Places(Path projectRoot, Path workingRoot, Path userHome) {

    boolean isInProject(Path path) {
        return path.startsWith(projectRoot) || path.startsWith(workingRoot);
    }

    /** The root, a home, or a folder that holds one. */
    boolean isVital(Path folder) {
        return userHome.startsWith(folder) || folder.toString().matches("/(root|(home|Users)(/[^/]+)?)");
    }
}
