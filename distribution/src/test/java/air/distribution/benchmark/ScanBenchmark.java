package air.distribution.benchmark;

import static air.distribution.benchmark.Measures.median;
import static air.distribution.benchmark.Measures.print;
import static air.distribution.benchmark.Measures.require;
import static air.distribution.benchmark.Measures.seconds;

import air.distribution.Air;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Stream;

/** Measures {@code air scan} beside {@code find}, and in a small heap. */
final class ScanBenchmark {

    private static final int ENTRIES = 500_000;
    private static final int FAN_OUT = 36;
    private static final int ENTRIES_A_FOLDER = 10;
    private static final int ROUNDS = 9;
    private static final String SMALL_HEAP = "-Xmx32m";

    private final Path folder;
    private final Air air;

    ScanBenchmark(Path folder) {
        this.folder = folder;
        this.air = new Air(folder.resolve("scan")).rooted();
    }

    void run() throws Exception {
        grow(0, ENTRIES / 10);
        long fewKilobytes = peakKilobytes();
        grow(ENTRIES / 10, ENTRIES);
        print(
                "peak memory with %s: %d MB for %,d entries, %d MB for %,d",
                SMALL_HEAP, fewKilobytes / 1024, ENTRIES / 10, peakKilobytes() / 1024, ENTRIES);

        air.other("sync").expect(0);
        air.with("AIR_JAVA_OPTS", "");
        var ratios = new ArrayList<Double>();
        for (int round = 0; round < ROUNDS; round++) {
            double findSeconds = find();
            double ourSeconds = scan();
            ratios.add(ourSeconds / findSeconds);
            print("Air %.2f s, find %.2f s, ratio %.2f", ourSeconds, findSeconds, ourSeconds / findSeconds);
        }
        print("median ratio %.2f", median(ratios));
    }

    /** Adds folders of eight files and a link, three levels down. The folders above them come on top of the count. */
    private void grow(int from, int to) throws IOException {
        Path project = air.project();
        for (int n = from / ENTRIES_A_FOLDER; n < to / ENTRIES_A_FOLDER; n++) {
            Path leaf = Files.createDirectories(project.resolve("component_%d/module_%d/part_%d"
                    .formatted(n / FAN_OUT / FAN_OUT, n / FAN_OUT % FAN_OUT, n % FAN_OUT)));
            for (int file = 0; file < ENTRIES_A_FOLDER - 2; file++) {
                Files.createFile(leaf.resolve("source_file_" + file + ".cpp"));
            }
            Files.createSymbolicLink(leaf.resolve("current.cpp"), Path.of("source_file_0.cpp"));
        }
    }

    private double find() throws Exception {
        Path listing = folder.resolve("find.txt");
        ProcessBuilder find = air.command()
                .command("find", ".", "-mindepth", "1", "-printf", "%P\\t%y\\t%s\\t%m\\t%T@\\t%l\\n")
                .redirectOutput(listing.toFile());
        double seconds = seconds(() -> require(find.start().waitFor() == 0, "find failed"));
        Files.delete(listing);
        return seconds;
    }

    /** The duration of the tool's run, in a new process. */
    private double scan() {
        air.json("session", "new");
        JsonNode summary = air.json("scan");
        long entries = Stream.of("files", "directories", "symlinks")
                .mapToLong(kind -> summary.path(kind).asLong())
                .sum();
        require(entries >= ENTRIES, "the scan missed entries");
        double millis =
                air.json("session", "show").at("/tool_runs/0/duration_ms").doubleValue();
        require(millis > 0, "the scan has no duration");
        return millis / 1000;
    }

    private long peakKilobytes() {
        air.with("AIR_JAVA_OPTS", SMALL_HEAP);
        return Long.parseLong(air.other("sh", "-c", "env time -f %M \"$AIR\" scan")
                .expect(0)
                .err()
                .strip());
    }
}
