package air.memory.commands;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import air.memory.library.Entry;
import air.memory.library.Rule;
import air.memory.lifecycle.Requirement;
import air.memory.lifecycle.Targets;
import air.memory.store.DebugRecord;
import air.memory.store.DebugRecords;
import air.memory.store.EvidenceLink;
import air.memory.store.Fault;
import air.memory.store.Memories;
import air.memory.store.Memory;
import air.memory.text.FileChange;
import air.memory.text.Texts;
import air.spi.Command;
import air.spi.CommandRequest;
import air.spi.Request;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@code air memory show}: a rule, a memory or a debug record, whole. */
public final class ShowCommand implements Command<ShowCommand.Input> {

    public record Input(String id) {}

    /**
     * One shape for all three.
     *
     * @param targetRef where it is kept
     * @param needs what a candidate lacks to be promoted without the user's word
     * @param diff a debug record's fix, or what promoting a skill writes
     */
    record Details(
            String id,
            String type,
            Entry.Status status,
            String summary,
            String text,
            String targetRef,
            @Nullable Instant createdAt,
            @Nullable String sessionId,
            List<EvidenceLink> evidenceRefs,
            @Nullable String needs,
            @Nullable String archiveReason,
            @Nullable String diff) {}

    @Override
    public boolean run(CommandRequest<Input> request) {
        String id = request.input().id();
        Details details = DebugRecord.isId(id)
                ? of(new DebugRecords(request).get(id))
                : Rule.all(request).stream()
                        .filter(rule -> rule.path().equals(id))
                        .findFirst()
                        .map(rule -> of(rule, request))
                        .orElseGet(() -> of(new Memories(request).get(id), request));
        request.terminal().result(details, linesOf(details));
        return true;
    }

    private static Details of(Rule rule, Request request) {
        Entry entry = Entry.of(rule, new Memories(request).all());
        return new Details(
                entry.id(),
                entry.type(),
                entry.status(),
                entry.summary(),
                entry.text(),
                rule.path(),
                null,
                null,
                List.of(),
                null,
                null,
                null);
    }

    private static Details of(DebugRecord record) {
        Entry entry = Entry.of(record);
        String faults = record.faults().stream().map(Fault::description).collect(joining("\n"));
        return new Details(
                entry.id(),
                entry.type(),
                entry.status(),
                entry.summary(),
                faults,
                record.ref(),
                record.createdAt(),
                record.sessionId(),
                record.checks(),
                null,
                record.archiveReason(),
                record.diff());
    }

    private static Details of(Memory memory, Request request) {
        Entry entry = Entry.of(memory, request.projectRoot());
        boolean waits = memory.status() == Memory.Status.CANDIDATE;
        Optional<FileChange> patch = memory.memoryType() != Memory.Type.SKILL_UPDATE
                        || memory.content().isEmpty()
                ? Optional.empty()
                : waits ? Targets.changeFor(memory, request) : Optional.ofNullable(memory.change());
        return new Details(
                entry.id(),
                entry.type(),
                entry.status(),
                entry.summary(),
                patch.isPresent() ? memory.summary() : entry.text(),
                memory.ref(),
                memory.createdAt(),
                memory.sessionId(),
                memory.evidenceRefs(),
                waits ? Requirement.unmetBy(memory, request, false).orElse(null) : null,
                memory.archiveReason(),
                patch.map(FileChange::diff).orElse(null));
    }

    private static List<String> linesOf(Details details) {
        var text = new StringJoiner("\n");
        BiConsumer<String, @Nullable Object> field = (label, value) -> {
            if (value != null) {
                text.add("%-10s%s".formatted(label, value));
            }
        };
        field.accept("id", details.id());
        field.accept("type", details.type());
        field.accept("status", Texts.word(details.status()));
        field.accept("reason", details.archiveReason());
        field.accept("needs", details.needs());
        field.accept("kept in", details.targetRef());
        field.accept("created", details.createdAt());
        field.accept("session", details.sessionId());
        details.evidenceRefs().forEach(link -> field.accept("evidence", link.evidenceRefId() + "  " + link.claim()));
        text.add("").add(details.text()).add("").add(requireNonNullElse(details.diff(), ""));
        return text.toString().strip().lines().toList();
    }
}
