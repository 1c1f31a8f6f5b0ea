package air.host.commands;

import air.host.project.Disk;
import air.host.project.Ids;
import air.host.sessions.Producer;
import air.host.sessions.SessionServices;
import air.spi.errors.AirException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** The files through which one run of a command talks to the host. They go when it ends, or after a crash with the next. */
record RunFolder(Path root) implements AutoCloseable {

    static RunFolder make(Producer producer) {
        SessionServices services = producer.session().services();
        Path all = services.project().makeLocal("runs");
        List<Path> others = Disk.list(all);
        if (!others.isEmpty()) {
            Set<String> living = services.leases().living();
            others.stream()
                    .filter(other -> Ids.tokenOf(String.valueOf(other.getFileName()))
                            .filter(token -> !living.contains(token))
                            .isPresent())
                    .forEach(other -> new RunFolder(other).close());
        }
        return new RunFolder(Disk.makePrivateFolder(all.resolve(producer.newId("run"))));
    }

    Path input() {
        return root.resolve("input.json");
    }

    Path events() {
        return root.resolve("events.ndjson");
    }

    Path junit() {
        return root.resolve("junit.xml");
    }

    Path sarif() {
        return root.resolve("report.sarif");
    }

    /** What cannot be removed must not cost a run its result. */
    @Override
    public void close() {
        try {
            Disk.deleteTree(root);
        } catch (AirException | UncheckedIOException e) {
            LoggerFactory.getLogger(RunFolder.class).warn("{} is left behind", root, e);
        }
    }
}
