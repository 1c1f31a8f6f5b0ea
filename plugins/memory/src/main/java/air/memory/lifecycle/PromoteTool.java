package air.memory.lifecycle;

import air.memory.store.Memories;
import air.memory.store.Memory;
import air.memory.text.FileChange;
import air.memory.text.Texts;
import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.util.Optional;

/** {@code memory.promote}. Rules and skills lie in Air's configuration, so permission asks before one is written. */
public final class PromoteTool extends IntentTool<PromoteTool.Input, Promotion> {
    public static final String NAME = "memory.promote";

    public record Input(String id, boolean confirmed) {}

    @Override
    Changed report(Promotion promotion) {
        FileChange change = promotion.change();
        return new Changed(
                promotion.candidateId(),
                Memory.Status.PROMOTED,
                promotion.targetRef(),
                "Promoted %s to %s.%s"
                        .formatted(
                                promotion.candidateId(),
                                change == null ? "a lesson" : change.path(),
                                Changed.trustNote(change)));
    }

    @Override
    Promotion plan(Surroundings place, Input input) {
        Memory candidate = new Memories(place).get(input.id());
        if (candidate.status() != Memory.Status.CANDIDATE) {
            throw new AirException(
                    ErrorKinds.USAGE, input.id() + " is no candidate: it is " + Texts.word(candidate.status()));
        }
        Requirement.unmetBy(candidate, place, input.confirmed()).ifPresent(need -> {
            throw new AirException(ErrorKinds.TOOL, input.id() + " stays a candidate: it needs " + need);
        });
        Optional<FileChange> change = Targets.changeFor(candidate, place);
        return new Promotion(
                candidate.id(),
                change.map(FileChange::path).orElse(candidate.ref()),
                input.confirmed() ? Promotion.By.USER : Promotion.By.SYSTEM,
                candidate.summary(),
                change.orElse(null));
    }
}
