package air.memory.library;

import air.memory.store.DebugRecord;
import air.memory.store.Memory;
import air.memory.text.Texts;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule, a skill, a memory or a debug record, as lists and searches give it.
 *
 * @param targetRef the file of a rule
 */
public record Entry(
        String id,
        String type,
        Status status,
        String summary,
        String text,
        @Nullable String targetRef) {

    public enum Status {
        CANDIDATE,
        PROMOTED,
        /** Promoted, but its file is gone. */
        MISSING,
        /** In force without a promotion: a file that a person wrote, or a debug record. */
        ACTIVE,
        ARCHIVED
    }

    /** A rule that one of the memories wrote is that memory, with the text that its file has now. */
    public static Entry of(Rule rule, List<Memory> memories) {
        return memories.stream()
                .filter(memory -> memory.status() == Memory.Status.PROMOTED
                        && memory.ref().equals(rule.path()))
                .findFirst()
                .map(memory -> new Entry(
                        memory.id(),
                        Texts.word(memory.memoryType()),
                        Status.PROMOTED,
                        memory.summary(),
                        rule.text(),
                        rule.path()))
                .orElseGet(
                        () -> new Entry(rule.path(), "rule", Status.ACTIVE, rule.summary(), rule.text(), rule.path()));
    }

    public static Entry of(Skill skill) {
        return new Entry(skill.name(), "skill", Status.ACTIVE, skill.description(), skill.description(), null);
    }

    public static Entry of(Memory memory, Path projectRoot) {
        Status status = switch (memory.status()) {
            case CANDIDATE -> Status.CANDIDATE;
            case PROMOTED -> memory.hasLostItsFile(projectRoot) ? Status.MISSING : Status.PROMOTED;
            case ARCHIVED -> Status.ARCHIVED;
        };
        return new Entry(
                memory.id(),
                Texts.word(memory.memoryType()),
                status,
                memory.summary(),
                memory.text().strip(),
                null);
    }

    public static Entry of(DebugRecord record) {
        return new Entry(
                record.debugRecordId(),
                "debug_record",
                record.archiveReason() == null ? Status.ACTIVE : Status.ARCHIVED,
                record.summary(),
                (record.summary() + "\n" + record.diff()).strip(),
                null);
    }
}
