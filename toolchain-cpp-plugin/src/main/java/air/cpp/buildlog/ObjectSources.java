package air.cpp.buildlog;

import java.nio.file.Path;
import java.util.Optional;

/** Finds what an object file was compiled from. */
@FunctionalInterface
public interface ObjectSources {
    /** The source of an object as the linker names it: {@code dir/a.cpp.o} or {@code libx.a(a.cpp.o)}. */
    Optional<Path> sourceOf(String object);
}
