package air.cpp.ctest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The tests that are worth running after a partial build, and the others.
 *
 * @param positions of the tests to run, counted from 1 among those that match the filter
 * @param leftOut the names of the tests whose programs are missing or may be out of date
 */
public record Selection(List<Integer> positions, List<String> leftOut) {
    /** Has CTest list the tests that match, without the fixtures that it would add and does not count. */
    public static final List<String> LISTING = List.of("--show-only=json-v1", "--fixture-exclude-any", ".*");

    /** Leaves out each test of a listing that has no program, or whose command names one of the stale files. */
    public static Optional<Selection> from(Path listing, List<Path> stale) throws IOException {
        JsonNode tests;
        try {
            tests = new ObjectMapper().readTree(listing.toFile()).path("tests");
        } catch (JsonProcessingException e) {
            // CTest has complained instead, and will do so again when it is to run the tests.
            return Optional.empty();
        }
        var positions = new ArrayList<Integer>();
        var leftOut = new ArrayList<String>();
        for (int i = 0; i < tests.size(); i++) {
            JsonNode command = tests.get(i).path("command");
            if (command.isEmpty() || command.valueStream().anyMatch(word -> namesAny(word.asText(), stale))) {
                leftOut.add(tests.get(i).path("name").asText());
            } else {
                positions.add(i + 1);
            }
        }
        return Optional.of(new Selection(positions, leftOut));
    }

    /** As {@code --tests-information} takes it: a range that holds no test, then each one to run. */
    public String forCTest() {
        return positions.stream().map(position -> "," + position).collect(joining("", "0,0,1", "\n"));
    }

    /** A file may be a part of a word, as in a shell's command line. {@code app} is not named by {@code app_test}. */
    private static boolean namesAny(String word, List<Path> files) {
        return files.stream()
                .map(Path::toString)
                .filter(word::contains)
                .anyMatch(file -> Pattern.compile(Pattern.quote(file) + "(?![\\w./+-])")
                        .matcher(word)
                        .find());
    }
}
