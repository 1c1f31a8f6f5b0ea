package air.cpp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import air.spi.tools.ToolResult;
import air.testkit.TestHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A CMake project in a real host. Its path has a space and a letter outside ASCII. */
final class CppProject implements AutoCloseable {
    private static final String PREAMBLE = """
            cmake_minimum_required(VERSION 3.20)
            project(sample CXX)
            enable_testing()
            """;

    final TestHost air;

    private CppProject(TestHost air) {
        this.air = air;
    }

    static CppProject in(Path folder) {
        return in(folder, host -> host);
    }

    static CppProject in(Path folder, UnaryOperator<TestHost.Builder> surroundings) {
        need("cmake", "c++");
        return new CppProject(surroundings
                .apply(TestHost.in(folder.resolve("my café")).plugin(CppPlugin.class))
                .start());
    }

    /** Skips the test if a program is missing, except in CI, where that is a failure. */
    static void need(String... programs) {
        for (String program : programs) {
            need(find(program).isPresent(), program);
        }
    }

    static void need(boolean installed, String what) {
        assertThat(installed || System.getenv("CI") == null)
                .as("%s is installed", what)
                .isTrue();
        assumeTrue(installed, what + " is not installed");
    }

    /** A {@code PATH} that has only these programs. */
    static String pathWith(Path folder, String... programs) throws IOException {
        need(programs);
        Path bin = Files.createDirectories(folder.resolve("bin"));
        for (String program : programs) {
            Path script = Files.writeString(
                    bin.resolve(program), "#!/bin/sh\nexec '" + find(program).orElseThrow() + "' \"$@\"\n");
            Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        }
        return bin.toString();
    }

    Path root() {
        return air.projectRoot();
    }

    CppProject cmake(String commands) {
        return file("CMakeLists.txt", PREAMBLE + commands);
    }

    CppProject file(String name, String content) {
        air.write(name, content);
        return this;
    }

    /** One program, which is also the one test. */
    CppProject program(String source) {
        return cmake("add_executable(app main.cpp)\nadd_test(NAME app COMMAND app)\n")
                .file("main.cpp", source);
    }

    /** Needs no compiler, which makes it quick to configure. */
    CppProject scripted(String commands) {
        return file("CMakeLists.txt", PREAMBLE.replace("CXX", "NONE") + commands);
    }

    Report check() {
        return check("{'analysis': false}");
    }

    /** Options are JSON with single quotes. */
    Report check(String options) {
        return Report.of(air.check(options.replace('\'', '"')));
    }

    Report run(String tool, String input) {
        return Report.of(call(tool, input).orElseThrow());
    }

    ToolResult call(String tool, String input) {
        return air.call(tool, input.replace('\'', '"'));
    }

    /** Runs a command as the user would, without Air, and returns its output. */
    String shell(String line) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("sh", "-ec", line)
                .directory(root().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Override
    public void close() {
        air.close();
    }

    private static Optional<Path> find(String program) {
        return Stream.of(System.getenv("PATH").split(":"))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
