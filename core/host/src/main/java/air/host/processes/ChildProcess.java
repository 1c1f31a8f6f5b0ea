package air.host.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Json;
import air.host.project.Disk;
import air.spi.JsonBinding;
import air.spi.processes.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** A process of Air itself, with a line of JSON for each message either way. */
public final class ChildProcess implements Child {
    private final ProcessService service;
    private final Process process;
    private final JsonBinding json;
    private final Runnable recovery;
    private final LastWords errors;

    /** The recovery is run after a child that did not end in order. */
    public ChildProcess(
            ProcessService service,
            List<String> command,
            Map<String, String> environment,
            JsonBinding json,
            Listener listener,
            Runnable recovery) {
        this.service = service;
        this.json = json;
        this.recovery = recovery;
        try {
            this.process = service.startTalking(command, environment);
        } catch (IOException e) {
            throw Disk.failure("run " + command.get(0), e);
        }
        this.errors = new LastWords(process);
        Thread hearing = Threads.daemon("air-child-output", () -> hear(listener));
        // The listener is the calling plugin's code.
        hearing.setContextClassLoader(Thread.currentThread().getContextClassLoader());
        hearing.start();
    }

    @Override
    public long pid() {
        return process.pid();
    }

    @Override
    public synchronized boolean send(Object message) {
        try {
            process.getOutputStream().write((Json.write(json.write(message)) + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public Optional<Integer> exitCode() {
        return process.isAlive() ? Optional.empty() : Optional.of(process.exitValue());
    }

    @Override
    public String lastWords() {
        return errors.soFar();
    }

    @Override
    public void cancel() {
        process.toHandle().destroy();
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        Threads.awaitExit(process);
        try (OutputStream input = process.getOutputStream()) {
            service.exited(process);
        } catch (IOException e) {
            LoggerFactory.getLogger(ChildProcess.class).debug("The child had not read all of its input", e);
        }
        recovery.run();
    }

    private void hear(Listener listener) {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                listener.received(Json.parse(line.getBytes(UTF_8)));
            }
        } catch (IOException e) {
            errors.add("its output cannot be read: " + e.getMessage() + "\n");
        } finally {
            listener.disconnected();
        }
    }
}
