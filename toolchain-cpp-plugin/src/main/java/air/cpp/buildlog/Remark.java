package air.cpp.buildlog;

import air.cpp.diagnostics.Place;
import org.jspecify.annotations.Nullable;

/** One line of what a compiler says. */
record Remark(String text, @Nullable Place place) {
    boolean isInProject() {
        return place != null && place.own();
    }
}
