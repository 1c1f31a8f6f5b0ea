package air.host.project;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import air.host.json.Lazy;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells living hosts from dead ones. Each host that writes holds an OS lock on a file, which the system frees however
 * the process ends.
 *
 * <p>Closing any descriptor of a file drops all of a process's locks on it, so a JVM must never open a lease of its
 * own. The file's name therefore says which JVM holds it.
 */
public final class Leases implements AutoCloseable {

    private static final String SUFFIX = ".lease";

    private final Project project;
    private final String token;
    private final Lazy<Held> held = Lazy.of(this::acquire);

    public Leases(Project project, String token) {
        this.project = project;
        this.token = token;
    }

    /** Takes this host's lease if it has none yet, and returns its token. */
    public String hold() {
        held.get();
        return token;
    }

    /** The tokens of the hosts that are alive now. The files of the others are removed. */
    public Set<String> living() {
        var tokens = new HashSet<String>();
        String thisJvm = jvmPrefix();
        for (Path file : Disk.list(project.local().resolve("locks"))) {
            String name = file.getFileName().toString();
            if (name.endsWith(SUFFIX) && (name.startsWith(thisJvm) || isLocked(file))) {
                tokens.add(name.substring(name.lastIndexOf('-') + 1, name.length() - SUFFIX.length()));
            }
        }
        return tokens;
    }

    @Override
    public void close() {
        held.made().ifPresent(lease -> {
            try (var channel = lease.lock().acquiredBy()) {
                Files.deleteIfExists(lease.file());
            } catch (IOException e) {
                throw Disk.failure("release " + lease.file(), e);
            }
        });
    }

    private Held acquire() {
        Path file = project.makeLocal("locks").resolve(jvmPrefix() + token + SUFFIX);
        Path temporary = Disk.temporaryFor(file);
        try {
            // It is locked before it has its name, so that nobody takes it for a dead host's.
            FileLock lock =
                    AsynchronousFileChannel.open(temporary, CREATE_NEW, WRITE).tryLock();
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            return new Held(file, lock);
        } catch (IOException e) {
            throw Disk.failure("write to " + file.getParent(), e);
        }
    }

    private static boolean isLocked(Path file) {
        try (var channel = AsynchronousFileChannel.open(file, READ)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) == null) {
                return true;
            }
            Files.deleteIfExists(file);
            return false;
        } catch (NoSuchFileException | OverlappingFileLockException e) {
            // Released just now, or another host of this JVM has just found it free.
            return false;
        } catch (IOException e) {
            throw Disk.failure("check " + file, e);
        }
    }

    private static String jvmPrefix() {
        ProcessHandle self = ProcessHandle.current();
        return self.pid() + "-"
                + self.info().startInstant().map(Instant::toEpochMilli).orElse(0L) + "-";
    }

    /** The lock is referenced here, because collecting it would free it. */
    private record Held(Path file, FileLock lock) {}
}
