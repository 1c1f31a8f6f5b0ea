package air.memory.lifecycle;

import air.memory.library.Rule;
import air.memory.text.FileChange;
import air.spi.ReconcileRequest;
import air.spi.Request;
import air.spi.Surroundings;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.events.NewEvent;
import air.spi.tools.Lock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A change to a memory's row, and perhaps to its file. The two cannot share a transaction, so the log announces it first. */
public interface Intent {

    /** The type of the event whose payload this is. */
    String type();

    @Nullable
    FileChange change();

    /** Whether the row has been changed, which is the last thing to happen. */
    boolean isStored(Surroundings place);

    /** Changes the row. */
    void store(Request request);

    NewEvent success();

    NewEvent failure(AirError error);

    /** Keeps changes to the memory apart, across processes. */
    static Lock lock(Request request) {
        return request.lockFolder(request.projectRoot().resolve(Rule.FOLDER), () -> {});
    }

    /** The caller holds the {@link #lock}. */
    default void carryOut(Request request) {
        request.events().emit(type(), this);
        finish(request).ifPresent(error -> {
            throw new AirException(error, null);
        });
    }

    /** What a crash interrupted was approved, so it is finished, unless someone has changed the file since. */
    static void reconcile(ReconcileRequest<? extends Intent> request) {
        Intent intent = request.payload();
        try (Lock lock = lock(request)) {
            intent.finish(request)
                    .ifPresent(error ->
                            request.warn("an interrupted change to the memory was given up: " + error.message()));
        }
    }

    private Optional<AirError> finish(Request request) {
        try {
            if (!isStored(request)) {
                writeAndStore(request);
            }
        } catch (AirException e) {
            request.events().emit(List.of(failure(e.error())));
            return Optional.of(e.error());
        }
        request.events().emit(List.of(success()));
        return Optional.empty();
    }

    private void writeAndStore(Request request) {
        Optional<FileChange> change = Optional.ofNullable(change());
        change.ifPresent(file -> file.apply(request));
        try {
            store(request);
        } catch (AirException e) {
            change.ifPresent(file -> file.reversed().apply(request));
            throw e;
        }
    }
}
