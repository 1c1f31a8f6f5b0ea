package air.host.manifests;

import static java.util.stream.Collectors.joining;

import air.spi.Mistake;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.util.List;

/** The refusal of a manifest. Its message has a line for each mistake. */
public final class InvalidManifest extends AirException {

    private final transient List<Mistake> mistakes;

    InvalidManifest(List<Mistake> mistakes) {
        super(ErrorKinds.PLUGIN, mistakes.stream().map(Mistake::toString).collect(joining("\n")));
        this.mistakes = List.copyOf(mistakes);
    }

    public List<Mistake> mistakes() {
        return mistakes;
    }
}
