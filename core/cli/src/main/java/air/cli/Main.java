package air.cli;

import air.cli.context.Exit;
import air.cli.context.Surroundings;
import air.cli.terminal.Console;
import air.cli.terminal.Terminals;
import air.host.plugins.StartingThread;
import air.host.project.Home;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Ties the command line to the process: its streams, its environment, its signals and its exit code. */
public final class Main {
    /** The start script replaces {@code LC_ALL} so that Java can name any file, and leaves the user's own here. */
    private static final String USER_LOCALE = "AIR_USER_LC_ALL";

    private static final long MOST_SECONDS_TO_STOP = 15;

    private Main() {}

    /** Runs one command and ends the process. */
    public static void run(Path install, List<String> arguments) {
        Map<String, String> environment = userEnvironment();
        String training = System.getProperty("air.training");
        if (training != null) {
            Training.run(install.resolve("plugins"), Path.of(training), environment.getOrDefault("PATH", ""));
            System.exit(0);
        }
        var home = new Home(homeFolder(environment));
        LogFile.takeStandardStreams(home.logFile());

        var cancelled = new AtomicBoolean();
        var finished = new CountDownLatch(1);
        var console = new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Terminals.of(System.getProperty("air.terminals", ""), environment));
        Thread main = Thread.currentThread();
        Runnable shutDown = () -> {
            List<String> exits = explainExits(thread -> thread.equals(main) && finished.getCount() == 0);
            if (exits.isEmpty()) {
                stopGracefully(cancelled, finished);
            } else {
                abort(console, String.join("\n", exits));
            }
        };
        Runtime.getRuntime().addShutdownHook(new Thread(shutDown, "air-shutdown"));

        var surroundings = new Surroundings(
                Path.of("").toAbsolutePath(), home, install.resolve("plugins"), environment, console, cancelled::get);
        int exitCode = new Cli(surroundings).run(arguments);
        finished.countDown();
        System.exit(exitCode);
    }

    /** Names the code that is waiting in {@code System.exit}, unless that is Air's own end. After a signal there is none. */
    private static List<String> explainExits(Predicate<Thread> endsAir) {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(stack -> !endsAir.test(stack.getKey()))
                .flatMap(stack -> callerOfExit(stack.getValue())
                        .map(caller -> StartingThread.blame(stack.getKey(), caller)
                                .orElse("a plugin ended the command by calling System.exit, at " + caller))
                        .stream())
                .toList();
    }

    private static Optional<StackTraceElement> callerOfExit(StackTraceElement[] stack) {
        return Stream.of(stack)
                .dropWhile(frame -> !(frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit")))
                .dropWhile(frame -> "java.base".equals(frame.getModuleName()))
                .findFirst();
    }

    /** The work cannot wind up, since one of its threads will never return. The next command recovers its runs. */
    private static void abort(Console console, String message) {
        try {
            console.failure(AirError.of(ErrorKinds.PLUGIN, message));
        } finally {
            Runtime.getRuntime().halt(Exit.FAILED.code());
        }
    }

    /** A signal cancels the work, which gets time to stop its programs and to record how it ended. */
    private static void stopGracefully(AtomicBoolean cancelled, CountDownLatch finished) {
        cancelled.set(true);
        try {
            if (!finished.await(MOST_SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                LoggerFactory.getLogger(Main.class).warn("The command did not stop; the next one will recover");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Map<String, String> userEnvironment() {
        var environment = new HashMap<>(System.getenv());
        String locale = environment.remove(USER_LOCALE);
        if (locale != null) {
            environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
        return Map.copyOf(environment);
    }

    private static Path homeFolder(Map<String, String> environment) {
        String named = environment.getOrDefault("AIR_HOME", "");
        return named.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".air")
                : Path.of(named);
    }
}
