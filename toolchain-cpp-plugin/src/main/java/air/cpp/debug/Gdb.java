package air.cpp.debug;

import static java.util.Objects.requireNonNull;

import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Runs gdb on a plan. The scripts beside this class do the work inside it, and the two sides exchange JSON files. */
final class Gdb {
    private static final List<String> SCRIPTS =
            List.of("session.py", "launch.py", "stacks.py", "strings.py", "waits.py");

    /** The scripts keep the program's time limit. This is for gdb itself, to read symbols and stacks. */
    private static final Duration ALLOWANCE = Duration.ofSeconds(60);

    record Plan(
            Path root,
            Launch launch,
            long seconds,
            List<Questions.Breakpoint> breakpoints,
            List<String> expressions,
            int mostHits) {}

    /** The process's output is the program's alone. */
    record Run(Trace trace, ProcessResult process) {}

    private Gdb() {}

    static Run run(Request request, Plan plan) throws IOException {
        if (request.findProgram("gdb").isEmpty()) {
            throw new AirException(
                    ErrorKinds.ENVIRONMENT,
                    "gdb is not installed"
                            + request.capability()
                                    .program("gdb")
                                    .installCommand()
                                    .map(command -> "; run: " + command)
                                    .orElse(""));
        }
        Path scratch = Files.createTempDirectory("air-gdb");
        try {
            return runIn(scratch, request, plan);
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static Run runIn(Path scratch, Request request, Plan plan) throws IOException {
        for (String script : SCRIPTS) {
            try (InputStream content = requireNonNull(Gdb.class.getResourceAsStream(script))) {
                Files.copy(content, scratch.resolve(script));
            }
        }
        Files.writeString(scratch.resolve("plan.json"), request.json().text(plan));
        ProcessResult process = request.processes()
                .run(ProcessSpec.of("gdb", "-nx", "-batch-silent", "-x", "session.py")
                        .in(scratch)
                        // In another locale, gdb cannot give Python every name. The program gets the user's back.
                        .withVariable("LC_ALL", "C.UTF-8")
                        .withVariable("AIR_LC_ALL", request.variable("LC_ALL").orElse(""))
                        .withTimeout(ALLOWANCE.plusSeconds(plan.seconds())));
        Path result = scratch.resolve("trace.json");
        if (!Files.exists(result)) {
            throw failure(process);
        }
        Trace trace = request.json().read(request.json().parse(Files.readAllBytes(result)), Trace.class);
        return switch (trace.outcome()) {
            case UNTRACEABLE ->
                throw new AirException(
                        ErrorKinds.ENVIRONMENT,
                        "gdb cannot start a program, most likely because ptrace is not allowed here (" + trace.problem()
                                + "); give a container `--cap-add=SYS_PTRACE`, set kernel.yama.ptrace_scope to 0 or 1,"
                                + " and run Air outside any other tracer");
            case FAILED -> throw new AirException(ErrorKinds.TOOL, "gdb failed: " + trace.problem());
            default -> new Run(trace, process);
        };
    }

    private static AirException failure(ProcessResult process) {
        String log = process.errorOutput()
                .map(errors -> "; see: air artifact cat " + errors.id())
                .orElse("");
        return process.timedOut()
                ? new AirException(ErrorKinds.TIMEOUT, "gdb did not finish reading the program" + log)
                : new AirException(
                        ErrorKinds.ENVIRONMENT,
                        "gdb exited with code " + process.exitCode()
                                + " and no result; Air needs gdb 10 or later, built with Python 3" + log);
    }
}
