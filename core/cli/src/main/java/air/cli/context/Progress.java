package air.cli.context;

import static java.util.Objects.requireNonNullElse;

import air.cli.terminal.Console;
import air.cli.terminal.Line;
import air.cli.terminal.Style;
import air.host.processes.Threads;
import air.host.registry.CoreEvent;
import air.host.sessions.Session;
import air.host.views.ProjectionStore;
import air.host.views.SessionView;
import air.spi.events.Event;
import air.spi.events.Subscription;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Shows work while it runs: one live line on a terminal, and under {@code --verbose} each program with its output. */
final class Progress implements AutoCloseable {
    private static final long FRAME_MILLIS = 100;

    private final Console console;
    private final boolean verbose;
    private final long start = System.nanoTime();
    private final List<Runnable> closers = new ArrayList<>();

    Progress(Console console, boolean verbose) {
        this.console = console;
        this.verbose = verbose;
    }

    /** Only the latest session is shown. */
    synchronized void follow(Session session) {
        close();
        if (verbose) {
            Subscription programs =
                    session.bus().subscribe("command.*", session.log().lastSeq(), this::echo);
            closers.add(programs::close);
        } else if (console.showsStatus()) {
            var store = new ProjectionStore(session);
            String ownToken = session.services().ids().token();
            var frames = new Thread(() -> draw(store, ownToken), "air-progress");
            frames.setDaemon(true);
            frames.start();
            closers.add(frames::interrupt);
            closers.add(() -> Threads.join(frames, Duration.ofSeconds(1)));
            closers.add(store::close);
        }
    }

    @Override
    public synchronized void close() {
        closers.forEach(Runnable::run);
        closers.clear();
    }

    /** Other processes may be working in the same session; their runs bear their own token. */
    private void draw(ProjectionStore store, String ownToken) {
        try {
            while (true) {
                Thread.sleep(FRAME_MILLIS);
                store.view().toolRuns().stream()
                        .filter(run ->
                                run.status().equals("running") && run.id().endsWith(ownToken))
                        .reduce((outer, inner) -> inner)
                        .ifPresentOrElse(run -> console.status(describe(run)), console::clearStatus);
            }
        } catch (InterruptedException e) {
            console.clearStatus();
        }
    }

    private Line describe(SessionView.ToolRun run) {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        return Line.of(Style.FAINT, "%3d s  ".formatted(seconds))
                .then(Style.BOLD, run.tool())
                .then("  " + requireNonNullElse(run.progress(), ""));
    }

    private void echo(Event event) {
        JsonNode payload = event.payload();
        if (event.type().equals(CoreEvent.COMMAND_STARTED.type())) {
            console.aside(Line.of(Style.BOLD, "$ " + payload.path("command").asText()));
        } else if (payload.has("chunk")) {
            if (payload.path("truncated").asBoolean()) {
                console.aside(Line.of(Style.FAINT, "[some output is only in the log]"));
            }
            payload.path("chunk").asText().lines().map(Line::of).forEach(console::aside);
        }
    }
}
