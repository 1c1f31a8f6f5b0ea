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
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads and validates lines on a second thread, a bounded distance ahead of the writer. */
final class Validation implements AutoCloseable {

    private static final int MOST_WAITING_LINES = 1024;
    private static final int MOST_WAITING_BYTES = 4 << 20;

    private final LineReader lines;
    private final EventIngestor ingestor;
    private final BlockingQueue<Item> ready = new ArrayBlockingQueue<>(MOST_WAITING_LINES);
    private final Semaphore room = new Semaphore(MOST_WAITING_BYTES);
    private final Thread thread = new Thread(this::run, "air-validation");

    sealed interface Item {}

    /** @param weight the room that it holds until it has been written */
    record Valid(long line, Admitted event, int weight) implements Item {}

    record Invalid(long line, Rejection rejection) implements Item {}

    /** The last item, with the failure that ended the input if one did. */
    record End(@Nullable AirException failure) implements Item {}

    Validation(InputStream in, EventIngestor ingestor) {
        this.lines = new LineReader(in, Envelopes.MAX_BYTES);
        this.ingestor = ingestor;
        thread.setDaemon(true);
        thread.start();
    }

    /** Whatever is ready, so that a slow producer's events are not kept waiting for company. It may be nothing. */
    List<Item> take(int most) throws InterruptedException {
        var items = new ArrayList<Item>(most);
        Item first = ready.poll(100, TimeUnit.MILLISECONDS);
        if (first != null) {
            items.add(first);
            ready.drainTo(items, most - 1);
        }
        return items;
    }

    void release(int weight) {
        room.release(weight);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        try {
            ready.put(readAll());
        } catch (InterruptedException e) {
            // The writer has stopped.
        }
    }

    private End readAll() throws InterruptedException {
        long number = 1;
        try {
            for (LineReader.Line line = lines.next(); line != null; line = lines.next(), number++) {
                Item item = validate(number, line);
                if (item != null) {
                    ready.put(item);
                }
            }
            return new End(null);
        } catch (IOException e) {
            return new End(Disk.failure("read line " + number, e));
        } catch (RuntimeException | Error e) {
            return new End(new AirException(ErrorKinds.ENVIRONMENT, "cannot read line " + number + ": " + e, e));
        }
    }

    private @Nullable Item validate(long number, LineReader.Line line) throws InterruptedException {
        if (line.tooLong()) {
            return new Invalid(
                    number,
                    new Rejection(
                            Rejection.Code.TOO_LARGE, "$: the line is longer than the limit of 16 MiB for one event"));
        }
        int weight = Math.min(line.length(), MOST_WAITING_BYTES);
        room.acquire(weight);
        Item item = parse(number, line, weight);
        if (!(item instanceof Valid)) {
            release(weight);
        }
        return item;
    }

    private @Nullable Item parse(long number, LineReader.Line line, int weight) {
        try {
            JsonNode json = Json.parse(line.buffer(), line.offset(), line.length());
            return json.isMissingNode()
                    ? null
                    : new Valid(number, ingestor.admit(Envelopes.read(json), Rights.ALL), weight);
        } catch (Json.MalformedJson e) {
            Rejection.Code code = e.isTooDeep() ? Rejection.Code.TOO_LARGE : Rejection.Code.MALFORMED_JSON;
            return new Invalid(
                    number,
                    new Rejection(
                            code,
                            "$: at column " + e.column() + ", "
                                    + Violation.abbreviate(String.valueOf(e.getMessage()))));
        } catch (Rejection rejection) {
            return new Invalid(number, rejection);
        }
    }
}
