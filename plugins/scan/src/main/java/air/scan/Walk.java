package air.scan;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Visits a tree on several threads, without recursion, in batches of one folder's entries. */
final class Walk implements AutoCloseable {

    private static final int BATCH = 256;
    private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    private final Agenda agenda = new Agenda();
    private final CountDownLatch working = new CountDownLatch(THREADS);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Path root;
    private final OutputStream out;
    private final Tally tally;

    /** Starts at once. */
    Walk(Path root, OutputStream out, Tally tally) throws IOException {
        this.root = root;
        this.out = out;
        this.tally = tally;
        try (Folder top = Folder.root(root)) {
            agenda.add(top, null);
        }
        for (int i = 0; i < THREADS; i++) {
            var thread = new Thread(this::work, "air-scan");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Waits for the end, and throws if the walk failed or the thread is interrupted. */
    boolean endsWithin(Duration time) throws IOException {
        boolean ended;
        try {
            ended = working.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw new AirException(ErrorKinds.CANCELLED, "cancelled", e);
        }
        Throwable failed = failure.get();
        if (failed instanceof IOException unwritable) {
            throw unwritable;
        }
        if (failed != null) {
            throw new IllegalStateException(failed);
        }
        return ended;
    }

    /** Returns when every folder is closed and nothing more will be written. */
    @Override
    public void close() throws IOException {
        agenda.abandon();
        while (working.getCount() > 0) {
            try {
                working.await();
            } catch (InterruptedException cancelledOnceMore) {
                // The walk is ending already.
            }
        }
    }

    private void work() {
        try (var inventory = new Inventory(root, out)) {
            for (Agenda.Step step = agenda.take(); step != null; step = agenda.take()) {
                List<Entry> entries = take(step);
                inventory.add(entries);
                tally.add(entries);
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        } finally {
            working.countDown();
        }
    }

    private List<Entry> take(Agenda.Step step) throws IOException {
        var entries = new ArrayList<Entry>();
        try (Folder folder = step.folder()) {
            Entry subfolder = step.subfolder();
            if (subfolder == null) {
                readBatch(folder, entries);
                return entries;
            }
            try (Folder entered = enter(folder, subfolder, entries)) {
                if (entered != null) {
                    readBatch(entered, entries);
                }
            }
            return entries;
        } finally {
            agenda.finishedOne();
        }
    }

    /** A folder's own entry is made here, so that it can say why the folder was not entered. */
    private static @Nullable Folder enter(Folder parent, Entry entry, List<Entry> entries) {
        Lineage lineage = parent.lineageOf(entry);
        if (lineage.isCycle()) {
            entries.add(entry.warning("not entered, because it is the same as a folder above it"));
            return null;
        }
        Entry noted = lineage.isMount() ? entry.warning("another file system is mounted here") : entry;
        try {
            Folder folder = parent.open(entry, lineage);
            entries.add(noted);
            return folder;
        } catch (IOException e) {
            entries.add(noted.failing("list it", e));
            return null;
        }
    }

    private void readBatch(Folder folder, List<Entry> entries) {
        List<Path> children = folder.list(BATCH, entries);
        if (children.size() == BATCH) {
            agenda.add(folder, null);
        }
        for (Path child : children) {
            Entry entry = folder.examine(child);
            if (entry != null && entry.type() == Entry.Type.DIRECTORY) {
                agenda.add(folder, entry);
            } else if (entry != null) {
                entries.add(entry);
            }
        }
    }
}
