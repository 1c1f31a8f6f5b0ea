package air.memory.lifecycle;

import air.memory.library.Rule;
import air.memory.store.DebugRecord;
import air.memory.store.DebugRecords;
import air.memory.store.Memories;
import air.memory.store.Memory;
import air.memory.text.FileChange;
import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;

/** {@code memory.archive}: retires a memory or a debug record, and rolls back what a promotion wrote. */
public final class ArchiveTool extends IntentTool<ArchiveTool.Input, Archival> {
    public static final String NAME = "memory.archive";

    public record Input(String id, String reason, boolean keepFile) {}

    @Override
    Changed report(Archival archival) {
        FileChange change = archival.change();
        String undone =
                change == null ? "" : (change.after() == null ? ", and removed " : ", and restored ") + change.path();
        return new Changed(
                archival.id(),
                Memory.Status.ARCHIVED,
                archival.memoryRef(),
                "Archived " + archival.id() + undone + "." + Changed.trustNote(change));
    }

    @Override
    Archival plan(Surroundings place, Input input) {
        Archival archival = DebugRecord.isId(input.id())
                ? new Archival(
                        input.id(), new DebugRecords(place).get(input.id()).ref(), input.reason(), null)
                : ofMemory(place, input);
        if (archival.isStored(place)) {
            throw new AirException(ErrorKinds.USAGE, input.id() + " is archived already");
        }
        return archival;
    }

    private static Archival ofMemory(Surroundings place, Input input) {
        var memories = new Memories(place);
        if (input.id().startsWith(Rule.FOLDER + "/")
                && memories.find(input.id()).isEmpty()) {
            throw new AirException(
                    ErrorKinds.USAGE, input.id() + " was not promoted here; delete the file to retire it");
        }
        Memory memory = memories.get(input.id());
        FileChange written = memory.change();
        if (written == null
                || input.keepFile()
                || memory.status() != Memory.Status.PROMOTED
                || memory.hasLostItsFile(place.projectRoot())) {
            return new Archival(memory.id(), memory.ref(), input.reason(), null);
        }
        if (written.isOvertaken(place)) {
            throw new AirException(
                    ErrorKinds.TOOL,
                    written.path() + " has been edited since its promotion; delete it yourself, or add --keep-file");
        }
        return new Archival(memory.id(), memory.ref(), input.reason(), written.reversed());
    }
}
