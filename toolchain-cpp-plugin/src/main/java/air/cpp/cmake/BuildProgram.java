package air.cpp.cmake;

import java.util.List;

/** The program that a CMake generator writes for. */
public enum BuildProgram {
    NINJA,
    MAKE,
    OTHER;

    static BuildProgram of(String generator) {
        if (generator.contains("Ninja")) {
            return NINJA;
        }
        return generator.contains("Makefiles") ? MAKE : OTHER;
    }

    /** The arguments that make it go on after an error. */
    public List<String> keepGoing() {
        return switch (this) {
            case NINJA -> List.of("-k", "0");
            case MAKE -> List.of("-k");
            case OTHER -> List.of();
        };
    }

    /** A file that shows that its build system has been written. */
    String file() {
        return switch (this) {
            case NINJA -> "build.ninja";
            case MAKE -> "Makefile";
            case OTHER -> "cmake_install.cmake";
        };
    }
}
