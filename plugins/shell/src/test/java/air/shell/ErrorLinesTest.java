package air.shell;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorLinesTest {

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/größe.cpp:3:10: fatal error: absent.h: No such file or directory",
                "\u001b[01m\u001b[Ka.cpp:1:1:\u001b[m\u001b[K \u001b[01;31m\u001b[Kerror: \u001b[m\u001b[Kboom",
                "a.cpp(4): error C2065: 'x': undeclared identifier",
                "error[E0425]: cannot find value `x` in this scope",
                "main.cpp:(.text+0x5): undefined reference to `absent()'",
                "CMake Error at CMakeLists.txt:4 (add_executable):",
                "FAILED: CMakeFiles/a.dir/a.cpp.o",
                "make: *** [Makefile:2: all] Error 1",
                "2/3 Test #2: even_count ......***Failed    0.00 sec",
                "test/median_test.cpp:28: Failure",
                "==12==ERROR: AddressSanitizer: heap-use-after-free on address 0x602",
                "a.cpp:1:44: runtime error: signed integer overflow",
                "a.out: a.cpp:3: int main(): Assertion `x == 1' failed.",
                "terminate called after throwing an instance of 'std::out_of_range'",
                "ValueError: bad value",
                "fatal: not a git repository"
            })
    void aClearErrorIsFoundBehindAnyNumberOfVagueOnes(String line) throws IOException {
        String noise = IntStream.range(0, 999)
                .mapToObj("-- Looking for f%d - not found\n"::formatted)
                .collect(joining());

        assertThat(search(noise + line + "\nok\n").toText()).startsWith("1000: " + line + "\n1: -- Looking for f0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c++ -Wall -Werror -Wno-error=shadow -c a.cpp",
                "[3/9] Building CXX object src/error.cpp.o",
                "-- Installing: include/errors/Error.h",
                "void on_error(int error_code);"
            })
    void flagsAndNamesAreNoErrors(String line) throws IOException {
        assertThat(search(line + "\n").toText()).isEmpty();
    }

    @Test
    void aRepeatedErrorLeavesRoomForTheNext() throws IOException {
        ErrorLines found = search("error: again\n".repeat(9000) + "error: new");

        assertThat(found.toText()).isEqualTo("1: error: again\n9001: error: new\n");
        assertThat(found.linesSeen()).isEqualTo(9001);
        assertThat(found.overflowed()).isFalse();
    }

    @Test
    void anErrorIsFoundWhereverAChunkEnds() throws IOException {
        for (int before = (1 << 18) - 2500; before < (1 << 18) + 20; before += 7) {
            assertThat(search("\n".repeat(before) + "a.c:1: error: boom\n here\n" + "\n".repeat(9))
                            .toText())
                    .isEqualTo((before + 1) + ": a.c:1: error: boom\n here\n");
        }
    }

    @Test
    void aLongLineIsQuotedAroundTheError() throws IOException {
        String padding = "x".repeat(500_000);

        assertThat(search(padding + " error: boom " + padding).toText())
                .contains("x error: boom x")
                .hasSizeLessThan(1000);
    }

    private ErrorLines search(String log) throws IOException {
        var errors = new ErrorLines(4000);
        errors.search(Files.writeString(folder.resolve("log"), log), () -> false);
        return errors;
    }
}
