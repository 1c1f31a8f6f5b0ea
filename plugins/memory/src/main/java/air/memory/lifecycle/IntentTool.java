package air.memory.lifecycle;

import air.memory.text.FileChange;
import air.spi.PrepareRequest;
import air.spi.Surroundings;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import air.spi.tools.Lock;

/** A tool that plans an intent once for permission to be decided on, and carries it out if it is then still the same. */
abstract class IntentTool<I, T extends Intent> implements Tool<I> {

    abstract T plan(Surroundings place, I input);

    abstract Changed report(T done);

    @Override
    public Effects prepare(PrepareRequest<I> request) {
        return effectsOf(plan(request, request.input()), request);
    }

    @Override
    public Changed run(ToolRequest<I> request) {
        try (Lock lock = Intent.lock(request)) {
            T intent = plan(request, request.input());
            if (!effectsOf(intent, request).diff().equals(request.permitted().diff())) {
                throw new AirException(
                        ErrorKinds.STALE_APPROVAL, "the file has changed since the diff was shown; try again");
            }
            intent.carryOut(request);
            return report(intent);
        }
    }

    private static Effects effectsOf(Intent intent, Surroundings place) {
        FileChange change = intent.change();
        return change == null
                ? Effects.none()
                : Effects.none()
                        .writing(place.projectRoot().resolve(change.path()))
                        .showing(change.diff());
    }
}
