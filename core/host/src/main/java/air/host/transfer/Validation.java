package air.host.transfer;

import air.host.events.Admitted;
import air.host.events.Envelopes;
import air.host.events.EventIngestor;
import air.host.events.Rights;
import air.host.json.Json;
import air.host.json.Violation;
import air.host.project.Disk;
import air.host.store.Rejection;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads and validates lines on a second thread, a bounded distance ahead of the writer. */
final class Validation implements AutoCloseable {
    private static final int BATCH_LINES = 256;
    private static final int MOST_WAITING_BATCHES = 8;
    private static final int MOST_WAITING_BYTES = 4 << 20;

    private final LineReader lines;
    private final EventIngestor ingestor;
    private final BlockingQueue<Batch> ready = new ArrayBlockingQueue<>(MOST_WAITING_BATCHES);
    private final Semaphore room = new Semaphore(MOST_WAITING_BYTES);
    private final Thread thread = new Thread(this::run, "air-validation");
    private Batch filling = new Batch();

    record Valid(long line, Admitted event) {}

    record Invalid(long line, Rejection rejection) {}

    /** The lines of one transaction. It holds their share of the room until it is closed. */
    final class Batch implements AutoCloseable {
        final Map<String, List<Valid>> validBySession = new LinkedHashMap<>();
        final List<Invalid> invalid = new ArrayList<>();
        private int lines;
        private int weight;
        private boolean last;
        private @Nullable AirException failure;

        /** Whether the input has ended. If a failure ended it, this throws. */
        boolean isLast() {
            if (failure != null) {
                throw failure;
            }
            return last;
        }

        @Override
        public void close() {
            room.release(weight);
        }
    }

    Validation(InputStream in, EventIngestor ingestor) {
        this.lines = new LineReader(in, Envelopes.MAX_BYTES);
        this.ingestor = ingestor;
        thread.setDaemon(true);
        thread.start();
    }

    /** The next batch, or after a short wait an empty one. */
    Batch take() throws InterruptedException {
        return Objects.requireNonNullElseGet(ready.poll(100, TimeUnit.MILLISECONDS), Batch::new);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        try {
            AirException failure = readAll();
            filling.failure = failure;
            filling.last = true;
            ready.put(filling);
        } catch (InterruptedException e) {
            // The writer has stopped.
        }
    }

    private @Nullable AirException readAll() throws InterruptedException {
        long number = 1;
        try {
            // A slow producer's events are not kept waiting for company.
            for (LineReader.Line line = lines.next(this::handOver); line != null; line = lines.next(this::handOver)) {
                validate(number, line);
                number++;
                if (filling.lines == BATCH_LINES) {
                    handOver();
                }
            }
            return null;
        } catch (IOException e) {
            return Disk.failure("read line " + number, e);
        } catch (RuntimeException | Error e) {
            return new AirException(ErrorKinds.ENVIRONMENT, "cannot read line " + number + ": " + e, e);
        }
    }

    private void handOver() throws InterruptedException {
        ready.put(filling);
        filling = new Batch();
    }

    private void validate(long number, LineReader.Line line) throws InterruptedException {
        int weight = Math.min(line.length(), MOST_WAITING_BYTES);
        if (!room.tryAcquire(weight)) {
            handOver();
            room.acquire(weight);
        }
        filling.lines++;
        filling.weight += weight;
        try {
            JsonNode json = parse(line);
            if (!json.isMissingNode()) {
                Admitted admitted = ingestor.admit(Envelopes.read(json), Rights.ALL);
                filling.validBySession
                        .computeIfAbsent(admitted.event().sessionId(), id -> new ArrayList<>())
                        .add(new Valid(number, admitted));
            }
        } catch (Rejection rejection) {
            filling.invalid.add(new Invalid(number, rejection));
        }
    }

    private static JsonNode parse(LineReader.Line line) {
        if (line.tooLong()) {
            throw new Rejection(
                    Rejection.Code.TOO_LARGE, "$: the line is longer than the limit of 16 MiB for one event");
        }
        try {
            return Json.parse(line.buffer(), line.offset(), line.length(), Envelopes.MAX_VALUES);
        } catch (Json.MalformedJson e) {
            throw new Rejection(
                    e.isPastLimit() ? Rejection.Code.TOO_LARGE : Rejection.Code.MALFORMED_JSON,
                    "$: at column " + e.column() + ", " + Violation.abbreviate(String.valueOf(e.getMessage())));
        }
    }
}
